package percap.solver;

import percap.proof.Verdict;

/**
 * Where the perceptron rule ended.
 *
 * @param verdict {@code Separable}, with the checked weights; or {@code Undecided}, since running
 *     out of epochs proves nothing
 * @param epochs passes over the patterns, including a last one that needed no update
 */
public record Training(Verdict verdict, int epochs, long updates) {
  public boolean learned() {
    return verdict instanceof Verdict.Separable;
  }
}
