/**
 * What a perceptron can store: verdicts, the largest margin and thresholds with their proofs, the
 * perceptron rule, and the rank of samples. These calls pick a search by the problem's domain, and
 * the searches themselves are internal.
 */
package percap.solver;
