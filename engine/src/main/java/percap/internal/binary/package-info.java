/**
 * Exact answers for weights of +-1. It counts the errors of all weight vectors with bit-parallel
 * tables, and searches for solutions by branch and bound.
 */
package percap.internal.binary;
