package percap.internal.projection;

import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.work.Split;
import percap.patterns.Samples;

/** Centred samples, laid out to be projected onto 16 directions at a time. Immutable. */
final class Projector {
  /** So many blocks of directions share one reading of the samples, so many features at a time. */
  private static final int TOGETHER = 8;

  private static final int DEPTH = 960;

  private final int count;
  private final int features;
  private final Elimination.Sizes sizes;

  /** Sixteen samples each, as the columns of a panel. */
  private final double[][] panels;

  Projector(Samples samples) {
    count = samples.count();
    features = samples.dimension();
    panels = new double[Math.ceilDiv(count, PAD)][];
    double[] means = new double[features];
    Arrays.setAll(means, Handles.open(samples).bulk()::centre);
    sizes = Elimination.Sizes.of(samples);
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
    private final Elimination elimination = new Elimination(sizes);

    /** For each 16 directions, every sample's coordinates along them. */
    private final List<double[]> blocks = new ArrayList<>();

    /** {@code directions} gives the generator of each, by number. */
    Projection(IntFunction<UniformRandomProvider> directions) {
      this.directions = directions;
    }

    /** The samples along the first so many directions. */
    Samples first(int dimension) {
      if (PAD * blocks.size() < dimension) {
        IntStream missing = IntStream.range(blocks.size(), Math.ceilDiv(dimension, PAD));
        missing.boxed().gather(Gatherers.windowFixed(TOGETHER)).forEach(this::project);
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
      double[] direction = Kernels.doubles(features);
      for (int column = 0; column < PAD; column++) {
        NormalizedGaussian normals = NormalizedGaussian.of(directions.apply(first + column));
        for (int j = 0; j < features; j++) {
          direction[j] = normals.sample();
        }
        elimination.reduce(direction);
        for (int j = 0; j < features; j++) {
          panel[PAD * j + column] = direction[j];
        }
      }
      return panel;
    }

    private void project(List<Integer> numbers) {
      double[][] drawn =
          numbers.stream().map(number -> draw(PAD * number)).toArray(double[][]::new);
      double[][] added = new double[drawn.length][TILE * panels.length];
      Split.over(
          panels.length,
          1,
          0.3 * drawn.length * count * features,
          (from, to) -> {
            double[][] tiles = new double[drawn.length][TILE];
            for (int k = from; k < to; k++) {
              multiply(panels[k], drawn, tiles);
              for (int b = 0; b < drawn.length; b++) {
                System.arraycopy(tiles[b], 0, added[b], TILE * k, TILE);
                Arrays.fill(tiles[b], 0);
              }
            }
          });
      blocks.addAll(List.of(added));
    }

    private void multiply(double[] panel, double[][] drawn, double[][] tiles) {
      for (int first = 0; first < features; first += DEPTH) {
        for (int b = 0; b < drawn.length; b++) {
          DOUBLES.subtractProduct(
              panel, drawn[b], first, Math.min(features, first + DEPTH), tiles[b]);
        }
      }
    }
  }
}
