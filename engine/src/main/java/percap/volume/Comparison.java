package percap.volume;

import java.nio.DoubleBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import percap.ensemble.BadParameter;
import percap.ensemble.Streams;
import percap.internal.sampling.Walls;
import percap.internal.weights.WeightKind;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.patterns.Samples;
import percap.run.Solver;

/** Two tasks on the same inputs, and the weighing by which their solutions are compared. */
public final class Comparison {
  private final Patterns first;
  private final Patterns second;
  private final Weighing weighing;
  private final Function<String, IntFunction<UniformRandomProvider>> streams;

  Comparison(
      Patterns first,
      Patterns second,
      Weighing weighing,
      Function<String, IntFunction<UniformRandomProvider>> streams) {
    this.first = first;
    this.second = second;
    this.weighing = weighing;
    this.streams = streams;
  }

  /** The tasks may differ in their number of patterns. The seed fixes any sampling. */
  public static Comparison of(Patterns first, Patterns second, Weighing weighing, long seed) {
    if (first.dimension() != second.dimension()) {
      throw new BadParameter(
          "data",
          "have %d and %d inputs; the tasks must have the same"
              .formatted(first.dimension(), second.dimension()));
    }
    weighing.requireDimension("data", first.dimension());
    Comparison comparison =
        new Comparison(first, second, weighing, purpose -> Streams.of(seed, purpose, 0)::tuple);
    WeightKind.of(weighing.weights()).requireDimension(first.dimension(), comparison.cost());
    return comparison;
  }

  /** The time of the three volumes on one core. It is a model, and good to a small factor. */
  public double coreSeconds() {
    return cost().seconds();
  }

  private CostEstimate cost() {
    int dimension = first.dimension();
    CostEstimate union = weighing.cost(first.count() + second.count(), dimension);
    return new CostEstimate(
        union.bytes(),
        union.seconds()
            + weighing.cost(first.count(), dimension).seconds()
            + weighing.cost(second.count(), dimension).seconds());
  }

  /** Measures on the solver's pool, with its progress and cancellation. */
  public SynapticDistance measure(Solver solver) {
    return solver.run(() -> {
      SearchMonitor monitor = SearchMonitor.current();
      return given(weighing.logVolume(union(), streams.apply("volume"), monitor), monitor);
    });
  }

  SynapticDistance given(LogVolume union, SearchMonitor monitor) {
    Set<DoubleBuffer> firstRows = rows(first);
    Set<DoubleBuffer> secondRows = rows(second);
    // At zero temperature a set that holds the other is the union, whose error then cancels.
    boolean firstIsAll = weighing.isCold() && firstRows.containsAll(secondRows);
    boolean secondIsAll = weighing.isCold() && secondRows.containsAll(firstRows);
    LogVolume one = firstIsAll ? union : weighing.logVolume(first, streams.apply("first"), monitor);
    LogVolume two =
        secondIsAll ? union : weighing.logVolume(second, streams.apply("second"), monitor);
    Sampled nats = Sampled.exact(0);
    nats = firstIsAll ? nats : nats.plus(0.5, one.logZ());
    nats = secondIsAll ? nats : nats.plus(0.5, two.logZ());
    nats = nats.plus((firstIsAll ? 0.5 : 0) + (secondIsAll ? 0.5 : 0) - 1, union.logZ());
    Sampled omega = nats.over(first.dimension() * (weighing.isCold() ? 1 : weighing.beta()));
    return new SynapticDistance(
        omega.isKnown() ? omega : Sampled.exact(omega.value()), one, two, union);
  }

  private Patterns union() {
    int split = first.count();
    int[] labels =
        IntStream.range(0, split + second.count())
            .map(i -> i < split ? first.label(i) : second.label(i - split))
            .toArray();
    Samples.Rows inputs =
        (i, out) -> {
          (i < split ? first : second).row(i < split ? i : i - split, out);
          for (int j = 0, end = first.dimension(); j < end; j++) {
            out[j] *= labels[i];
          }
        };
    return Samples.of(labels.length, first.dimension(), inputs).labelled(labels);
  }

  private static Set<DoubleBuffer> rows(Patterns patterns) {
    Set<DoubleBuffer> rows = new HashSet<>();
    for (int i = 0; i < patterns.count(); i++) {
      double[] row = new double[patterns.dimension()];
      patterns.row(i, row);
      rows.add(Walls.key(row, 1));
    }
    return rows;
  }
}
