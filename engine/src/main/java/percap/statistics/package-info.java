/**
 * The values in which results are stated: a measurement with its error and interval, a fitted line
 * or curve, and the percentiles of a cost.
 */
package percap.statistics;
