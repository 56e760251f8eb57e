/**
 * The capacity of an ensemble: the experiment, its three methods, its estimate, and the
 * extrapolation of estimates in 1/N.
 */
package percap.capacity;
