package percap.volume;

import java.util.Arrays;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import percap.capacity.Estimate;
import percap.ensemble.Arguments;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.matrix.Products;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.sampling.Billiard;
import percap.internal.sampling.Cone;
import percap.internal.sampling.Walls;
import percap.internal.study.Effort;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict;

/** The instances of a {@link Transfer}. */
final class TransferStudy extends PopulationStudy<TransferEstimate> {
  private static final Reading GIBBS = Reading.sampled("d_out_gibbs", Reading.Type.NUMBER);
  private static final Reading MAX_MARGIN =
      Reading.sampled("d_out_max_margin", Reading.Type.NUMBER);

  /** The drawn solutions with each number of discordant pairs. */
  private static final Reading COUNTS = Reading.sampled("counts", Reading.Type.COUNTS);

  /** Flights before the first solution is taken, and then solutions, one a flight. */
  private static final int SETTLING = 16;

  private static final int DRAWS = 48;

  private final Transfer asked;

  TransferStudy(Transfer asked) {
    super(asked.population);
    this.asked = asked;
  }

  @Override
  public SequencedMap<String, Object> describe() {
    return asked.describe();
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    return asked.rounded().describe();
  }

  @Override
  public List<Reading> readings() {
    return List.of(SOLVABLE, GIBBS, MAX_MARGIN, COUNTS);
  }

  /** Other kernels draw other solutions, but find the one of largest margin all but exactly. */
  @Override
  public boolean agree(Outcome one, Outcome other) {
    double gap = Math.abs(one.readings().number(MAX_MARGIN) - other.readings().number(MAX_MARGIN));
    return super.agree(one, other) && !(gap > 0.01 + 1.5 / used.count());
  }

  @Override
  public CostEstimate cost() {
    return Billiard.cost(used.count(), used.dimension(), 0, SETTLING + DRAWS);
  }

  @Override
  protected Outcome solve(Task task, SearchMonitor monitor) {
    long start = System.nanoTime();
    Patterns pairs = draw(task);
    Patterns learned = set(pairs, 0);
    Cone cone = new Cone(Problem.of(learned), monitor);
    if (!cone.isSolved()) {
      double solvable = cone.verdict instanceof Verdict.Undecided ? Double.NaN : 0;
      return new Outcome(
          task,
          readings(solvable, Double.NaN, Double.NaN, new long[0]),
          Outcome.Cost.since(start, 0));
    }
    monitor.enter(SearchMonitor.Stage.SAMPLING);
    Products tested = Handles.open(set(pairs, 1)).products();
    Walls walls = new Walls(learned, 0, new double[0]);
    Billiard ball = new Billiard(walls, cone.centre, streams(task, "transfer").apply(0), monitor);
    ball.settle(SETTLING);
    int[] draws = new int[DRAWS];
    for (int k = 0; k < DRAWS; k++) {
      ball.measure(1);
      draws[k] = discordant(tested, ball.weights());
    }
    long[] counts = new long[Arrays.stream(draws).max().orElseThrow() + 1];
    Arrays.stream(draws).forEach(count -> counts[count]++);
    double gibbs = Arrays.stream(draws).average().orElseThrow() / used.count();
    double maxMargin = (double) discordant(tested, cone.centre) / used.count();
    return new Outcome(
        task, readings(1, gibbs, maxMargin, counts), Outcome.Cost.since(start, ball.hits()));
  }

  @Override
  protected double stderr(List<Readings> instances) {
    return Math.max(mean(instances, GIBBS).stderr(), mean(instances, MAX_MARGIN).stderr());
  }

  @Override
  protected TransferEstimate conclude(List<Readings> instances, List<String> notes, Effort effort) {
    List<Double> counts = meanCounts(instances, COUNTS);
    return new TransferEstimate(
        asked.rounded(),
        instances.size(),
        solvable(instances),
        undecided(instances),
        mean(instances, GIBBS),
        mean(instances, MAX_MARGIN),
        IntStream.rangeClosed(0, counts.isEmpty() ? -1 : used.count())
            .mapToObj(k -> k < counts.size() ? counts.get(k) / DRAWS : 0)
            .toList(),
        TransferForecast.read(Arguments.of(asked.rounded().describe())),
        notes(notes, solvable(instances), instances),
        effort.as(Estimate.Effort::new));
  }

  private int discordant(Products tested, double[] weights) {
    double[] padded = Kernels.doubles(used.dimension());
    System.arraycopy(weights, 0, padded, 0, used.dimension());
    double[] fields = Kernels.doubles(used.count());
    tested.fields(padded, used.count(), fields);
    return (int) Arrays.stream(fields, 0, used.count()).filter(field -> field <= 0).count();
  }

  private static Readings readings(double solvable, double gibbs, double maxMargin, long[] counts) {
    return Readings.NONE
        .with(SOLVABLE, solvable)
        .with(GIBBS, gibbs)
        .with(MAX_MARGIN, maxMargin)
        .with(COUNTS, Arrays.stream(counts).boxed().toList());
  }
}
