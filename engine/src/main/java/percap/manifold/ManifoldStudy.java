package percap.manifold;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import percap.capacity.Brackets;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.ensemble.BadParameter;
import percap.ensemble.Streams;
import percap.internal.handles.Handles;
import percap.internal.packing.PackedRows;
import percap.internal.rank.RankGuard;
import percap.internal.rank.Span;
import percap.internal.search.ThresholdCost;
import percap.internal.study.BracketStudy;
import percap.internal.study.Outcome;
import percap.internal.study.Task;
import percap.internal.work.CostEstimate;
import percap.internal.work.Memory;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict.NotSeparable;
import percap.solver.Rank;
import percap.solver.Threshold;
import percap.study.Sampling;

/** The trials of {@link Manifolds}. Stored results rely on every detail of their random draws. */
final class ManifoldStudy extends BracketStudy<ManifoldEstimate> {
  private final Manifolds experiment;
  private final String name;
  private final Samples samples;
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

  ManifoldStudy(Manifolds experiment, String name) {
    this.experiment = experiment;
    this.name = name;
    kept = kept(experiment);
    samples =
        kept.length == experiment.classOf.length
            ? experiment.samples
            : experiment.samples.select(kept);
    classOf = Arrays.stream(kept).map(row -> experiment.classOf[row]).toArray();
    span = new Span(samples);
    guess = experiment.shuffled ? Math.ceilDiv(kept.length, 2) : experiment.classes;
  }

  private static int[] kept(Manifolds experiment) {
    int[] order = IntStream.range(0, experiment.classOf.length).toArray();
    shuffle(order, Streams.of(experiment.seed, "subsample", 0).tuple(0));
    int[] taken = new int[experiment.classes];
    return Arrays.stream(order)
        .filter(row -> taken[experiment.classOf[row]]++ < experiment.perClass)
        .sorted()
        .toArray();
  }

  @Override
  public Sampling sampling() {
    return experiment.sampling;
  }

  @Override
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = new LinkedHashMap<>();
    description.put("name", name);
    description.put("rows", samples.count());
    description.put("features", samples.dimension());
    description.put("classes", experiment.classes);
    description.put("checksum", checksum());
    description.put("shuffle-labels", experiment.shuffled);
    samples.rankTolerance().ifPresent(given -> description.put("rank-tolerance", given));
    description.put("seed", experiment.seed);
    description.putAll(experiment.sampling.describe());
    return description;
  }

  /** For a critical dimension of a few times the first guess. */
  @Override
  public CostEstimate demand() {
    int rows = samples.count();
    int dimension = Math.min(Math.min(samples.dimension(), rows), 3 * guess);
    CostEstimate search =
        ThresholdCost.of(Math.min(rows, 8 * dimension), 1, 1, dimension, false, 0);
    return new CostEstimate(
        search.bytes() + (long) (2 * PackedRows.mostBytes(rows, dimension)), 8 * search.seconds());
  }

  @Override
  public void requireFit(long memory) {
    long needed = 5 * Projector.bytes(samples) / 2 + demand().bytes();
    if (needed > memory) {
      throw new BadParameter(
          "data",
          "need about %s, but %s are available; use --per-class, fewer features, or more memory"
              .formatted(Memory.show(needed), Memory.show(memory)));
    }
  }

  @Override
  public Outcome solve(Task task, SearchMonitor activity) {
    long start = System.nanoTime();
    Streams streams = streams(task);
    Projector.Projection projection =
        projector().new Projection(number -> streams.tuple(2 + number));
    Threshold found =
        new CriticalSearch(samples, span, labels(streams), projection, activity).from(guess);
    found.high().ifPresent(dimension -> guess = dimension);
    solved.add(task.instance());
    return Outcome.Bracket.of(task, found, start);
  }

  private Streams streams(Task task) {
    return Streams.of(experiment.seed, "manifolds", task.instance());
  }

  /** A trial's dichotomy, as +1 or -1 for each row. */
  private int[] labels(Streams streams) {
    int[] signs = new int[experiment.classes];
    Arrays.setAll(signs, number -> number < signs.length / 2 ? 1 : -1);
    shuffle(signs, streams.tuple(0));
    int[] labels = Arrays.stream(classOf).map(number -> signs[number]).toArray();
    if (experiment.shuffled) {
      shuffle(labels, streams.tuple(1));
    }
    return labels;
  }

  /** A run folder may hold a trial that only rounding errors separated. */
  @Override
  protected Outcome.Bracket review(Outcome.Bracket bracket) {
    Task task = bracket.task();
    SearchMonitor activity = SearchMonitor.unwatched();
    boolean holds =
        bracket.high() == Outcome.Bracket.OPEN
            || solved.contains(task.instance())
            || (span.limit(bracket.low() + 1, activity) > bracket.low() && !isTied(task, activity));
    int all = CriticalSearch.allDimensions(samples);
    return holds
        ? bracket
        : new Outcome.Bracket(task, all, Outcome.Bracket.OPEN, false, bracket.cost());
  }

  /** Classes touch exactly only where the values are integers or their rank is low. */
  private boolean isTied(Task task, SearchMonitor activity) {
    return (span.isLow(activity) || Handles.open(samples).tolerances().areExact())
        && RankGuard.decide(
                Problem.of(samples.labelled(labels(streams(task)))).withBias(), activity)
            instanceof NotSeparable;
  }

  @Override
  protected double stderr(Brackets brackets) {
    return ManifoldEstimate.capacity(experiment.classes, brackets.crossing()).stderr();
  }

  @Override
  protected synchronized ManifoldEstimate conclude(
      Evidence.Thresholds proved, List<String> notes, Estimate.Effort effort) {
    projector = null;
    Brackets brackets = proved.brackets();
    List<String> all = new ArrayList<>(notes);
    Optional<Rank> rank = Rank.ifCheap(samples, true, Span.RANK_TIME);
    rank.map(Rank::notes).ifPresent(all::addAll);
    if (proved.censored() > 0) {
      all.add(
          "%d of %d trials are not separable even in all features; they count as needing more dimensions than any other%s"
              .formatted(
                  proved.censored(),
                  brackets.size(),
                  Double.isNaN(brackets.crossing().value())
                      ? ", so there is only an upper bound on the capacity"
                      : ""));
      Twins.note(samples, classOf, kept).ifPresent(all::add);
    }
    if (proved.undecided() > 0) {
      all.add(
          proved.undecided()
              + " of the trials came too close to a tie, and enter as wide brackets");
    }
    if (experiment.perClass < Integer.MAX_VALUE
        && classOf.length < (long) experiment.perClass * experiment.classes) {
      all.add("some classes have fewer than " + experiment.perClass + " rows, and keep them all");
    }
    return new ManifoldEstimate(
        experiment.classes,
        samples.count(),
        samples.dimension(),
        rank,
        brackets.crossing(),
        brackets,
        proved.undecided(),
        proved.censored(),
        all,
        effort);
  }

  private synchronized Projector projector() {
    if (projector == null) {
      projector = new Projector(samples);
    }
    return projector;
  }

  /** Of the rows that are used, and their classes. */
  private String checksum() {
    CRC32C sum = new CRC32C();
    double[] row = new double[samples.dimension() + 1];
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * row.length);
    for (int i = 0; i < classOf.length; i++) {
      samples.row(i, row);
      row[row.length - 1] = classOf[i];
      // Storages differ in the sign that they give to 0.
      Arrays.setAll(row, j -> row[j] + 0.0);
      bytes.asDoubleBuffer().put(row);
      sum.update(bytes.array());
    }
    return "crc32c:%08x".formatted(sum.getValue());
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
