package example;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;
import percap.ensemble.Ensemble;
import percap.ensemble.Streams;
import percap.patterns.Patterns;

/**
 * Randomly labelled patterns in which each Gaussian value drives {@code copies} neighbouring
 * inputs. They span N / copies dimensions, so by Cover's count their capacity is 2 / copies.
 */
record Subspace(int copies) implements Ensemble {
  @Override
  public String name() {
    return "subspace";
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    double[][] rows = new double[patterns][dimension];
    int[] labels = new int[patterns];
    for (int i = 0; i < patterns; i++) {
      // With a generator for each pattern, a longer draw starts with the same ones.
      UniformRandomProvider random = streams.tuple(i);
      NormalizedGaussian normal = NormalizedGaussian.of(random);
      for (int j = 0; j < dimension; j++) {
        rows[i][j] = j % copies == 0 ? (float) normal.sample() : rows[i][j - 1];
      }
      labels[i] = random.nextBoolean() ? 1 : -1;
    }
    return Patterns.of(rows, labels);
  }
}
