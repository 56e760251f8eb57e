package percap.internal.sampling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Split;

/**
 * The independent runs of a thermodynamic integration. Each shifts its nodes at random, so the
 * quadrature adds scatter but no bias.
 */
public final class Runs {
  public static final int COUNT = 8;

  private static final int NODES = 24;

  /** To settle at a node; twice as many measure. */
  public final int flights;

  public final SearchMonitor monitor;
  public final LongAdder hits = new LongAdder();

  private final IntFunction<UniformRandomProvider> streams;
  private final double nanos;
  private int started;

  /** A point of a path, and its weight in the integral. */
  public record Node(double at, double weight) {}

  /** {@code streams} gives a generator for each run. */
  public Runs(
      int patterns,
      int dimension,
      double kappa,
      int effort,
      IntFunction<UniformRandomProvider> streams,
      SearchMonitor monitor) {
    this.streams = streams;
    this.monitor = monitor;
    flights = flights(dimension, effort);
    nanos = 1e9 * cost(patterns, dimension, kappa, effort).seconds();
  }

  public static CostEstimate cost(int patterns, int dimension, double kappa, int effort) {
    CostEstimate ball =
        Billiard.cost(patterns, dimension, kappa, 6.0 * COUNT * NODES * flights(dimension, effort));
    return new CostEstimate(
        ball.bytes() + (long) Stretch.bytes(patterns, dimension), ball.seconds());
  }

  /** Flights are short at small N, so there are more. */
  public static int flights(int dimension, int effort) {
    return effort * Math.ceilDiv(40, dimension);
  }

  /** Does each run, with generators that no earlier call had. */
  public <T> List<T> each(Function<UniformRandomProvider, T> run) {
    int first = started;
    started += COUNT;
    List<T> results = new ArrayList<>(Collections.nCopies(COUNT, null));
    Split.over(
        COUNT,
        1,
        nanos,
        (from, to) -> {
          for (int k = from; k < to; k++) {
            results.set(k, run.apply(streams.apply(first + k)));
          }
        });
    return results;
  }

  /**
   * Nodes from 0 to {@code end}, spaced evenly in ln(scale + x) but for the ends. There they crowd,
   * which makes the integrand vanish and the rule one of second order.
   */
  public static List<Node> nodes(double scale, double end, UniformRandomProvider random) {
    double span = Math.log1p(end / scale);
    int count = (int) Math.max(NODES, 4 * span);
    double shift = random.nextDouble();
    List<Node> nodes = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      double s = (k + shift) / count;
      double at = scale * Math.expm1(span * s * s * (3 - 2 * s));
      nodes.add(new Node(at, (scale + at) * span * 6 * s * (1 - s) / count));
    }
    return nodes;
  }
}
