package percap.manifold;

import static percap.kernel.DoubleKernels.TILE;
import static percap.kernel.Kernels.DOUBLES;
import static percap.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;
import percap.parallel.Split;
import percap.patterns.Samples;

/** Centred samples, laid out to be projected onto 16 directions at a time. Immutable. */
final class Projector {
  private final int count;
  private final int features;

  /** Sixteen samples each, as the columns of a panel. */
  private final double[][] panels;

  Projector(Samples samples) {
    count = samples.count();
    features = samples.dimension();
    panels = new double[Math.ceilDiv(count, PAD)][];
    double[] means = new double[features];
    Arrays.setAll(means, samples::mean);
    Split.over(
        panels.length,
        1,
        2.0 * count * features,
        (from, to) -> {
          double[] row = new double[features];
          for (int k = from; k < to; k++) {
            panels[k] = new double[PAD * features];
            for (int i = PAD * k; i < Math.min(count, PAD * (k + 1)); i++) {
              samples.row(i, row);
              scatter(row, means, panels[k], i % PAD);
            }
          }
        });
  }

  static long bytes(Samples samples) {
    return (long) Double.BYTES * (samples.count() + PAD) * samples.dimension();
  }

  private static void scatter(double[] row, double[] means, double[] panel, int column) {
    for (int j = 0; j < row.length; j++) {
      panel[PAD * j + column] = row[j] - means[j];
    }
  }

  /** One trial's nested projections, computed as far as they are asked for. */
  final class Projection {
    private final IntFunction<UniformRandomProvider> directions;

    /** For each 16 directions, every sample's coordinates along them. */
    private final List<double[]> blocks = new ArrayList<>();

    /** {@code directions} gives the generator of each, by number. */
    Projection(IntFunction<UniformRandomProvider> directions) {
      this.directions = directions;
    }

    /** The samples along the first so many directions. */
    Samples first(int dimension) {
      while (PAD * blocks.size() < dimension) {
        blocks.add(project(draw(PAD * blocks.size())));
      }
      return Samples.of(
          count,
          dimension,
          (i, out) -> {
            for (int first = 0; first < dimension; first += PAD) {
              int width = Math.min(PAD, dimension - first);
              System.arraycopy(blocks.get(first / PAD), PAD * i, out, first, width);
            }
          });
    }

    private double[] draw(int first) {
      double[] panel = new double[PAD * features];
      for (int column = 0; column < PAD; column++) {
        NormalizedGaussian normals = NormalizedGaussian.of(directions.apply(first + column));
        for (int j = 0; j < features; j++) {
          panel[PAD * j + column] = normals.sample();
        }
      }
      return panel;
    }

    private double[] project(double[] drawn) {
      double[] block = new double[TILE * panels.length];
      Split.over(
          panels.length,
          1,
          0.3 * count * features,
          (from, to) -> {
            double[] tile = new double[TILE];
            for (int k = from; k < to; k++) {
              Arrays.fill(tile, 0);
              DOUBLES.subtractProduct(panels[k], drawn, 0, features, tile);
              System.arraycopy(tile, 0, block, TILE * k, TILE);
            }
          });
      return block;
    }
  }
}
