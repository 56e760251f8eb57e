/**
 * The exact method: the point of the patterns' convex hull that is nearest to the origin, found by
 * pivots on a small working set beside one Cholesky factor.
 */
package percap.internal.activeset;
