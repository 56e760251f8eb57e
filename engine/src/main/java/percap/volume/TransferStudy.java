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
import percap.internal.sampling.Billiard;
import percap.internal.sampling.Cone;
import percap.internal.sampling.Walls;
import percap.internal.statistics.Mean;
import percap.internal.study.Outcome;
import percap.internal.study.Outcome.Readings;
import percap.internal.study.Task;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.statistics.Measured;

/**
 * The instances of a {@link Transfer}. After the first, their readings are the two output
 * distances, and their counts the drawn solutions with each number of discordant pairs.
 */
final class TransferStudy extends PopulationStudy<TransferEstimate> {
  private static final int GIBBS = 1;
  private static final int MAX_MARGIN = 2;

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
  public CostEstimate demand() {
    return Billiard.cost(used.count(), used.dimension(), 0, SETTLING + DRAWS);
  }

  @Override
  public Outcome solve(Task task, SearchMonitor activity) {
    long start = System.nanoTime();
    Patterns pairs = draw(task);
    Patterns learned = set(pairs, 0);
    Cone cone = new Cone(Problem.of(learned), activity);
    if (!cone.isSolved()) {
      double solvable = cone.verdict instanceof Verdict.Undecided ? Double.NaN : 0;
      return new Readings(
          task, List.of(solvable, Double.NaN, Double.NaN), List.of(), Outcome.Cost.since(start, 0));
    }
    activity.enter(SearchMonitor.Stage.SAMPLING);
    Products tested = Handles.open(set(pairs, 1)).products();
    Walls walls = new Walls(learned, 0, new double[0]);
    Billiard ball = new Billiard(walls, cone.centre, streams(task, "transfer").apply(0), activity);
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
    return new Readings(
        task,
        List.of(1.0, gibbs, maxMargin),
        Arrays.stream(counts).boxed().toList(),
        Outcome.Cost.since(start, ball.hits()));
  }

  @Override
  protected double stderr(List<Readings> instances) {
    return Math.max(mean(instances, GIBBS).stderr(), mean(instances, MAX_MARGIN).stderr());
  }

  @Override
  protected TransferEstimate conclude(
      List<Readings> instances, List<String> notes, Estimate.Effort effort) {
    List<Double> counts = meanCounts(instances);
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
        effort);
  }

  private int discordant(Products tested, double[] weights) {
    double[] padded = Kernels.doubles(used.dimension());
    System.arraycopy(weights, 0, padded, 0, used.dimension());
    double[] fields = Kernels.doubles(used.count());
    tested.fields(padded, used.count(), fields);
    return (int) Arrays.stream(fields, 0, used.count()).filter(field -> field <= 0).count();
  }

  private static Measured mean(List<Readings> instances, int reading) {
    return Mean.of(
        instances.stream().mapToDouble(it -> it.values().get(reading)).filter(Double::isFinite));
  }
}
