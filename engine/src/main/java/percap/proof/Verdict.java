package percap.proof;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The answer to a {@link Problem}. Solvers return only proofs that {@link ProofChecker} accepts.
 */
@SuppressWarnings("ArrayRecordComponent") // Each record copies its array and compares by content.
public sealed interface Verdict extends Serializable {
  /** These weights and this bias store every pattern. */
  record Separable(double[] weights, double bias) implements Verdict {
    public Separable {
      weights = weights.clone();
    }

    @Override
    public double[] weights() {
      return weights.clone();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Separable that
          && Arrays.equals(weights, that.weights)
          && Double.compare(bias, that.bias) == 0;
    }

    @Override
    public int hashCode() {
      return 31 * Arrays.hashCode(weights) + Double.hashCode(bias);
    }

    @Override
    public String toString() {
      return "Separable[weights=" + Arrays.toString(weights) + ", bias=" + bias + "]";
    }
  }

  /**
   * No weights store every pattern, ties within {@link ProofChecker#TOLERANCE} included. There is a
   * multiplier l >= 0 for each folded pattern x, and no margin can exceed |sum(l x)| / sum(l). With
   * a bias, each label has half of sum(l). For samples of low rank, the bound may hold only once
   * the values are changed within their rounding.
   */
  record NotSeparable(double[] multipliers) implements Verdict {
    public NotSeparable {
      multipliers = multipliers.clone();
    }

    @Override
    public double[] multipliers() {
      return multipliers.clone();
    }

    /** The numbers of the patterns that the proof uses. */
    public int[] rows() {
      return IntStream.range(0, multipliers.length).filter(i -> multipliers[i] > 0).toArray();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof NotSeparable that && Arrays.equals(multipliers, that.multipliers);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(multipliers);
    }

    @Override
    public String toString() {
      return "NotSeparable[multipliers=" + Arrays.toString(multipliers) + "]";
    }
  }

  /** Neither proof was found. This says nothing about the patterns. */
  record Undecided(String reason) implements Verdict {}
}
