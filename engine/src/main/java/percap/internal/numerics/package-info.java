/**
 * Numerical methods that know nothing of perceptrons: the normal law and its relatives, quadrature,
 * roots, polynomials and the assignment problem. They use no other package of percap.
 */
package percap.internal.numerics;
