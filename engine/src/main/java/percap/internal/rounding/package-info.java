/**
 * How far a caller's values may be from the truth, as their digits tell, and the directions in
 * which the rows extend further than that.
 */
package percap.internal.rounding;
