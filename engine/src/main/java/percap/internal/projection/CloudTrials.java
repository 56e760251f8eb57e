package percap.internal.projection;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import percap.ensemble.Streams;
import percap.internal.handles.Handles;
import percap.internal.packing.PackedRows;
import percap.internal.rank.RankGuard;
import percap.internal.rank.Span;
import percap.internal.records.Checksum;
import percap.internal.search.ThresholdCost;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict.NotSeparable;
import percap.solver.Rank;
import percap.solver.Threshold;

/** Draws and solves the trials of some clouds. Stored results rely on every detail of the draws. */
final class CloudTrials {
  /** The rows that are used. */
  final Samples samples;

  private final Clouds experiment;
  private final int[] classOf;
  private final Span span;

  /** The trials that were solved here, and not read from a run folder. */
  private final Set<Integer> solved = ConcurrentHashMap.newKeySet();

  /** The numbers of the rows that are used. */
  private final int[] kept;

  /** It is as large as the samples, so it lives only from the first trial to the estimate. */
  private @Nullable Projector projector;

  /** The last critical dimension that any trial found. */
  private volatile int guess;

  CloudTrials(Clouds experiment) {
    this.experiment = experiment;

    kept = kept(experiment);
    samples =
        kept.length == experiment.classOf().length
            ? experiment.samples()
            : experiment.samples().select(kept);
    classOf = Arrays.stream(kept).map(row -> experiment.classOf()[row]).toArray();
    span = new Span(samples);
    guess = experiment.shuffled() ? Math.ceilDiv(kept.length, 2) : experiment.classes();
  }

  private static int[] kept(Clouds experiment) {
    int[] order = IntStream.range(0, experiment.classOf().length).toArray();
    shuffle(order, Streams.of(experiment.seed(), "subsample", 0).tuple(0));
    int[] taken = new int[experiment.classes()];
    return Arrays.stream(order)
        .filter(row -> taken[experiment.classOf()[row]]++ < experiment.perClass())
        .sorted()
        .toArray();
  }

  /** For a critical dimension of a few times the first guess. */
  CostEstimate cost() {
    int rows = samples.count();
    int dimension = Math.min(Math.min(samples.dimension(), rows), 3 * guess);
    CostEstimate search =
        ThresholdCost.of(Math.min(rows, 8 * dimension), 1, 1, dimension, false, 0);
    return new CostEstimate(
        search.bytes() + (long) (2 * PackedRows.mostBytes(rows, dimension)), 8 * search.seconds());
  }

  /** The memory that all trials share. */
  long sharedBytes() {
    return 5 * Projector.bytes(samples) / 2;
  }

  Threshold solve(int trial, SearchMonitor monitor) {
    Streams streams = streams(trial);
    Projector.Projection projection =
        projector().new Projection(number -> streams.tuple(2 + number));
    Threshold found =
        new CriticalSearch(samples, span, labels(streams), projection, monitor).from(guess);
    found.high().ifPresent(dimension -> guess = dimension);
    solved.add(trial);
    return found;
  }

  private Streams streams(int trial) {
    return Streams.of(experiment.seed(), "manifolds", trial);
  }

  /** A trial's dichotomy, as +1 or -1 for each row. */
  private int[] labels(Streams streams) {
    int[] signs = new int[experiment.classes()];
    Arrays.setAll(signs, number -> number < signs.length / 2 ? 1 : -1);
    shuffle(signs, streams.tuple(0));
    int[] labels = Arrays.stream(classOf).map(number -> signs[number]).toArray();
    if (experiment.shuffled()) {
      shuffle(labels, streams.tuple(1));
    }
    return labels;
  }

  /** Whether a trial, found separable in more than {@code low} projections, really is so. */
  boolean holds(int trial, int low) {
    SearchMonitor monitor = SearchMonitor.unwatched();
    return solved.contains(trial)
        || (span.limit(low + 1, monitor) > low && !isTied(trial, monitor));
  }

  /** Classes touch exactly only where the values are integers or their rank is low. */
  private boolean isTied(int trial, SearchMonitor monitor) {
    return (span.isLow(monitor) || Handles.open(samples).tolerances().areExact())
        && RankGuard.decide(
                Problem.of(samples.labelled(labels(streams(trial)))).withBias(), monitor)
            instanceof NotSeparable;
  }

  /** Lets go of what the trials share, and returns the rank if it is known or cheap to find. */
  synchronized Optional<Rank> end() {
    projector = null;
    return Rank.ifCheap(samples, true, Span.RANK_TIME);
  }

  /** A note on equal rows in different classes, if there are any. */
  Optional<String> twins() {
    return Twins.note(samples, classOf, kept);
  }

  String checksum() {
    return Checksum.of(samples, classOf);
  }

  private synchronized Projector projector() {
    if (projector == null) {
      projector = new Projector(samples);
    }
    return projector;
  }

  /** Fisher and Yates's, written out so that no library's next version can change it. */
  private static void shuffle(int[] values, UniformRandomProvider random) {
    for (int last = values.length - 1; last > 0; last--) {
      int pick = random.nextInt(last + 1);
      int picked = values[pick];
      values[pick] = values[last];
      values[last] = picked;
    }
  }
}
