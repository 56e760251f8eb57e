/**
 * Estimators, which turn the values of many instances into the results of {@code
 * percap.statistics}: a mean, the load at which half of the instances fail, and percentiles.
 */
package percap.internal.statistics;
