/**
 * Keeps answers about a caller's samples from resting on their rounding errors. It finds the
 * numerical rank when a search gives cause, and at low rank asks the question again of the
 * directions that are kept.
 */
package percap.internal.rank;
