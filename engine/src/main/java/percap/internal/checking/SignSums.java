package percap.internal.checking;

import java.util.Arrays;
import percap.internal.matrix.BitPatterns;

/** Sums over patterns of +-1, by bytes: eight entries can have only 256 values. */
record SignSums(BitPatterns patterns) implements Sums {
  private static final int VALUES = 1 << Byte.SIZE;

  @Override
  public int step() {
    return 4 * VALUES;
  }

  @Override
  public void addFields(double[] weights, int from, int to, double[] fields, double[] magnitudes) {
    int[] words = new int[to - from];
    double[] sums = new double[VALUES];
    for (int first = 0; first < weights.length; first += Byte.SIZE) {
      if (first % Integer.SIZE == 0) {
        patterns.readWords(first / Integer.SIZE, from, words);
      }
      signedSums(weights, first, sums);
      lookUp(sums, words, first % Integer.SIZE, fields, from);
    }
    double magnitude = 0;
    for (double weight : weights) {
      magnitude += Math.abs(weight);
    }
    for (int i = from; i < to; i++) {
      magnitudes[i] += magnitude;
    }
  }

  /** For each byte, the sum of eight weights, negated where it has a set bit. */
  private static void signedSums(double[] weights, int first, double[] sums) {
    sums[0] = 0;
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      double weight = first + bit < weights.length ? weights[first + bit] : 0;
      for (int value = 0; value < 1 << bit; value++) {
        sums[value + (1 << bit)] = sums[value] - weight;
        sums[value] += weight;
      }
    }
  }

  private static void lookUp(double[] sums, int[] words, int shift, double[] fields, int from) {
    for (int i = 0; i < words.length; i++) {
      fields[from + i] += sums[(words[i] >>> shift) & (VALUES - 1)];
    }
  }

  @Override
  public Columns columns(double[] multipliers, int from, int to, int first, int width) {
    Columns columns = new Columns(width);
    int[] words = new int[to - from];
    double[] totals = new double[VALUES];
    for (int j = 0; j < width; j += Byte.SIZE) {
      if (j % Integer.SIZE == 0) {
        patterns.readWords((first + j) / Integer.SIZE, from, words);
      }
      tally(multipliers, from, words, j % Integer.SIZE, totals);
      for (int bit = Byte.SIZE - 1; bit >= 0; bit--) {
        double sum = fold(totals, 1 << bit);
        if (j + bit < width) {
          columns.sums[j + bit] = sum;
        }
      }
    }
    int support = 0;
    for (int i = from; i < to; i++) {
      support += multipliers[i] > 0 ? 1 : 0;
    }
    Arrays.fill(columns.magnitudes, totals[0]);
    Arrays.fill(columns.squares, support);
    return columns;
  }

  /** For each byte, the total multiplier of the patterns that have it. */
  private static void tally(
      double[] multipliers, int from, int[] words, int shift, double[] totals) {
    Arrays.fill(totals, 0);
    for (int i = 0; i < words.length; i++) {
      totals[(words[i] >>> shift) & (VALUES - 1)] += multipliers[from + i];
    }
  }

  /** Forgets the highest bit, and returns the total where it is clear less that where it is set. */
  private static double fold(double[] totals, int half) {
    double sum = 0;
    for (int value = 0; value < half; value++) {
      sum += totals[value] - totals[value + half];
      totals[value] += totals[value + half];
    }
    return sum;
  }
}
