/**
 * The terms of the replica calculation: the energy of single patterns and pairs, the entropy of
 * binary weights, and the capacities at which their saddle points end. They take and return plain
 * numbers, and {@code percap.theory} is built on them.
 */
package percap.internal.replica;
