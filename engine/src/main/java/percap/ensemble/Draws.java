package percap.ensemble;

import java.util.function.Supplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;
import percap.internal.work.Split;

/**
 * The elementary steps that ensembles are made of. None uses a kernel, whose rounding would depend
 * on the vector width.
 */
final class Draws {
  /** Sets the members of one tuple, which are the patterns from {@code start} on. */
  interface TupleLaw {
    void draw(UniformRandomProvider random, int label, int start, int members);
  }

  private Draws() {}

  static int label(UniformRandomProvider random) {
    return random.nextLong() < 0 ? -1 : 1;
  }

  static void bits(UniformRandomProvider random, int[] words) {
    for (int k = 0; k < words.length; k++) {
      words[k] = (int) (random.nextLong() >>> Integer.SIZE);
    }
  }

  /**
   * Sets each bit with this chance, exactly: 32 uniform numbers at a time are compared with it,
   * digit by binary digit, until each has differed from it.
   */
  static void bits(UniformRandomProvider random, double chance, int[] words) {
    for (int k = 0; k < words.length; k++) {
      words[k] = 0;
      double rest = chance;
      for (int tied = -1; tied != 0 && rest > 0; ) {
        int digits = (int) (random.nextLong() >>> Integer.SIZE);
        rest *= 2;
        if (rest >= 1) {
          rest -= 1;
          words[k] |= tied & ~digits;
          tied &= digits;
        } else {
          tied &= ~digits;
        }
      }
    }
  }

  static void normals(UniformRandomProvider random, double[] entries) {
    NormalizedGaussian sampler = NormalizedGaussian.of(random);
    for (int j = 0; j < entries.length; j++) {
      entries[j] = sampler.sample();
    }
  }

  /** Flips exactly {@code flips} of the first N bits, chosen uniformly by Floyd's algorithm. */
  static void flip(UniformRandomProvider random, int[] words, int dimension, int flips) {
    boolean most = flips > dimension / 2;
    int[] chosen = new int[words.length];
    for (int last = most ? flips : dimension - flips; last < dimension; last++) {
      int pick = random.nextInt(last + 1);
      pick += (last - pick) & -((chosen[pick >> 5] >>> pick) & 1);
      chosen[pick >> 5] |= 1 << pick;
    }
    for (int k = 0; k < words.length; k++) {
      words[k] ^= most ? ~chosen[k] : chosen[k];
    }
  }

  static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int j = 0; j < x.length; j++) {
      sum += x[j] * y[j];
    }
    return sum;
  }

  /** Sets y = a x + b y. */
  static void mix(double a, double[] x, double b, double[] y) {
    for (int j = 0; j < x.length; j++) {
      y[j] = a * x[j] + b * y[j];
    }
  }

  /**
   * Draws tuples, each from its own stream and with a random label; the last may be cut short. Each
   * part of the loop takes a law of its own, which can therefore keep scratch arrays.
   */
  static void tuples(
      Streams streams,
      int size,
      int patterns,
      int dimension,
      Inputs inputs,
      Supplier<TupleLaw> laws) {
    split(
        Math.ceilDiv(patterns, size),
        patterns,
        dimension,
        inputs,
        (from, to) -> {
          TupleLaw law = laws.get();
          for (int tuple = from; tuple < to; tuple++) {
            UniformRandomProvider random = streams.tuple(tuple);
            int start = tuple * size;
            law.draw(random, label(random), start, Math.min(size, patterns - start));
          }
        });
  }

  /** Shares a loop over tuples with the pool; together they have so many patterns of N entries. */
  static void split(int tuples, int patterns, int dimension, Inputs inputs, Split.Range body) {
    double nanosPerEntry = inputs == Inputs.BINARY ? 0.1 : 4;
    Split.over(tuples, 1, nanosPerEntry * patterns * dimension, body);
  }
}
