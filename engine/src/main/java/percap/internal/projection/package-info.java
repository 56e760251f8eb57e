/**
 * The trials of point clouds: random dichotomies, Gaussian projections, and the search for the
 * fewest projections that separate.
 */
package percap.internal.projection;
