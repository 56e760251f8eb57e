/**
 * What the formulas predict: a capacity for large N, the replica-symmetric saddle point, and the
 * exact law of separation at finite N. An ensemble hands these out. No solver uses them, so they
 * stay an independent check of what is measured.
 */
package percap.theory;
