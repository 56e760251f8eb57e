/**
 * A caller's samples as the solvers see them: packed rows that remember their tolerances and their
 * rank, and labelled views of them in other units.
 */
package percap.internal.samples;
