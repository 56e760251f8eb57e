/**
 * First-order methods. L-BFGS on smooth relaxations predicts the threshold and the active patterns,
 * and proves the ends of a bracket that lie far enough from the threshold.
 */
package percap.internal.descent;
