/**
 * Answers the questions that the command {@code theory} takes, from the formulas of an ensemble and
 * a kind of weights. It measures nothing.
 */
package percap.internal.forecast;
