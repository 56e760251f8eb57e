/**
 * Sampling of spherical weights by exact Hamiltonian Monte Carlo, and the thermodynamic integration
 * that turns samples into the volume of the solutions. It works on one set of patterns, and knows
 * nothing of experiments.
 */
package percap.internal.sampling;
