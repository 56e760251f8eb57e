/**
 * The searches for a verdict, the largest margin and a threshold of spherical weights, with the
 * values taken literally. Each combines a first-order guess with an exact active-set method, and
 * returns only what the proof checker accepts.
 */
package percap.internal.search;
