/**
 * What all experiments share: the choice of instances, the plan of what a run would take, and the
 * calls that run it.
 */
package percap.study;
