/**
 * Loops over primitive arrays, each as a vector and a scalar twin. Internal: it may change in any
 * release.
 *
 * <p>No kernel allocates. Lanes are summed in a fixed order, so at one vector width a result does
 * not depend on whether the JIT has compiled the code yet.
 */
package percap.internal.kernel;
