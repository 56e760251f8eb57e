/** The capacity of labelled point clouds, measured by random dichotomies and projections. */
package percap.manifold;
