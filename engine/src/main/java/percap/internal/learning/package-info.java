/**
 * Methods that find weights or give up, behind {@link percap.internal.learning.Learner}. The
 * perceptron rule is one, and runs on the patterns' Gram matrix.
 */
package percap.internal.learning;
