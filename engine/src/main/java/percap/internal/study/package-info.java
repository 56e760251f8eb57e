/**
 * Runs any experiment. A {@link percap.internal.study.Study} turns numbered tasks into outcomes,
 * and a campaign makes estimates from the outcomes alone, in the order of their instances. So it
 * makes no difference whether an outcome was found on this machine, on a cluster or in an earlier
 * run.
 */
package percap.internal.study;
