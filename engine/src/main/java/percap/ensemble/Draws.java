package percap.ensemble;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;

/** The elementary draws that ensembles are made of. */
final class Draws {
  private Draws() {}

  static int label(UniformRandomProvider random) {
    return random.nextLong() < 0 ? -1 : 1;
  }

  static void bits(UniformRandomProvider random, int[] words) {
    for (int k = 0; k < words.length; k++) {
      words[k] = (int) (random.nextLong() >>> Integer.SIZE);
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
}
