package percap.capacity;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import percap.capacity.Method.Certified;
import percap.capacity.Method.LearningTime;
import percap.capacity.Method.Perceptron;
import percap.ensemble.BadParameter;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.internal.learning.Learner;
import percap.internal.learning.PerceptronLearner;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.study.BracketList;
import percap.internal.study.BracketStudy;
import percap.internal.study.Effort;
import percap.internal.study.Measurement;
import percap.internal.study.Predictions;
import percap.internal.study.Round;
import percap.internal.study.StoppingRule;
import percap.internal.weights.SearchPlan;
import percap.internal.weights.WeightKind;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Window;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.statistics.Measured;
import percap.study.Sampling;
import percap.study.Sampling.Precision;
import percap.theory.Prediction;

/**
 * An experiment with every default settled: what its tasks take, and how one is done. Immutable.
 */
final class CapacityStudy extends BracketStudy<Estimate> {
  /** Tiny N needs room for the thresholds' scatter, which is large beside N there. */
  private static final int LEAST_LIMIT_DIMENSION = 32;

  /** A search that starts low, or a scan, overshoots by up to this factor. */
  private static final double OVERSHOOT = 1.25;

  /** About so many loads are tried by the papers' methods. */
  private static final int LOADS = 15;

  /** Whether the perceptron rule learned. Its updates are the task's iterations. */
  static final Reading LEARNED = Reading.exact("learned", Reading.Type.FLAG);

  private final WeightKind kind;
  private final CostEstimate cost;
  private final Optional<Prediction> theory;

  private final Realisation realisation;
  private final Capacity asked;
  private final Capacity experiment;

  /** Where a search starts, and what memory is planned for. */
  private final double expectedLoad;

  /**
   * Settles an experiment.
   *
   * @throws BadParameter if it is impossible
   */
  CapacityStudy(Capacity given) {
    realisation = given.ensemble().at(given.dimension());
    kind = WeightKind.of(given.weights());
    theory = kind.capacity(realisation.ensemble(), given.kappa());
    expectedLoad = theory.map(Prediction::value).orElse(kind.plainLoad());
    asked =
        given.method() instanceof Certified method && method.resolution().isEmpty()
            ? given.resolution(
                kind.isExhaustive() ? 0 : Resolution.byDefault(expectedLoad, given.dimension()))
            : given;
    experiment =
        new Capacity(
            realisation.ensemble(),
            asked.dimension(),
            asked.kappa(),
            asked.seed(),
            asked.sampling(),
            asked.method(),
            asked.weights());
    cost = cost(experiment.dimension(), isBinary(), resolution());
    kind.requireDimension(given.dimension(), cost);
    if (asked.sampling() instanceof Precision(double stderr)) {
      requireReachable(stderr);
    }
  }

  /** The experiment as it was asked for, with its resolution. It gives this plan again. */
  @Override
  public SequencedMap<String, Object> describe() {
    return asked.describe();
  }

  @Override
  public Sampling sampling() {
    return experiment.sampling();
  }

  /** The experiment with the parameters that are really used, after any rounding. */
  Capacity experiment() {
    return experiment;
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    return experiment.describe();
  }

  /** The papers' methods record whether an instance was learned at a count, and no bracket. */
  @Override
  public List<Reading> readings() {
    if (!(experiment.method() instanceof Certified)) {
      return List.of(Task.COUNT, LEARNED);
    }
    return isAdaptive()
        ? Stream.concat(super.readings().stream(), Stream.of(Task.PASS, PREDICTED)).toList()
        : super.readings();
  }

  /** An adaptive run leaves brackets that are too wide for a fixed resolution. */
  @Override
  public boolean isStale(Outcome stored) {
    if (!(experiment.method() instanceof Certified) || isAdaptive()) {
      return false;
    }
    Bracket bracket = Bracket.of(stored.readings());
    return !bracket.undecided()
        && bracket.high() - bracket.low() > width()
        && bracket.low() < limit();
  }

  /** The updates that the perceptron rule takes may differ between vector widths. */
  @Override
  public boolean agree(Outcome one, Outcome other) {
    if (experiment.method() instanceof Certified) {
      return super.agree(one, other);
    }
    return agree(one, other, readings())
        && (one.cost().iterations() == other.cost().iterations()
            || !one.cost().backend().equals(other.cost().backend()));
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>(realisation.notes());
    notes.addAll(kind.ties(experiment.dimension(), experiment.kappa()));
    return notes;
  }

  @Override
  public boolean isExhaustive() {
    return kind.isExhaustive();
  }

  @Override
  public CostEstimate cost() {
    return isAdaptive()
        ? new CostEstimate(
            cost.bytes(),
            cost.seconds() * Resolution.adaptiveShare(tasks(), experiment.dimension()))
        : cost;
  }

  @Override
  public double tasks() {
    if (experiment.sampling() instanceof Precision(double stderr)) {
      return Math.max(StoppingRule.FIRST_LOOK, instancesFor(stderr, 1.25));
    }
    return (experiment.method() instanceof Certified ? 1.0 : LOADS) * experiment.sampling().most();
  }

  @Override
  public void requireFit(long memory) {
    require(cost().bytes(), memory);
  }

  @Override
  protected Outcome solve(Task task, SearchMonitor monitor) {
    long start = System.nanoTime();
    if (isAdaptive()) {
      Window window = task.window();
      SearchPlan plan =
          window.isAll() || window.isNone()
              ? searchPlan()
              : new SearchPlan(group(), 1, limit(), (window.low() + window.high()) / 2);
      WeightKind.Located found =
          kind.locate(count -> problem(task.instance(), count), plan, window, monitor);
      return outcome(task, found.proved(), start)
          .with(Task.PASS, task.count())
          .with(PREDICTED, found.predicted() > 0 ? found.predicted() : Double.NaN);
    }
    if (experiment.method() instanceof Certified) {
      return outcome(task, search(task.instance(), monitor), start);
    }
    Learner.Attempt attempt = learner().learn(problem(task.instance(), task.count()), monitor);
    Readings readings =
        Readings.NONE.with(Task.COUNT, task.count()).with(LEARNED, attempt.learned());
    return new Outcome(task, readings, Outcome.Cost.since(start, attempt.updates()));
  }

  Threshold search(int instance, SearchMonitor monitor) {
    return kind.threshold(count -> problem(instance, count), searchPlan(), monitor);
  }

  private boolean isAdaptive() {
    return experiment.method() instanceof Certified it && it.adaptive();
  }

  private SearchPlan searchPlan() {
    double guess =
        experiment.method() instanceof Certified it
            ? it.guess().orElse(expectedLoad)
            : expectedLoad;
    return new SearchPlan(group(), width(), limit(), count(guess));
  }

  @Override
  protected double stderr(Measured crossing) {
    return crossing.over(experiment.dimension()).stderr();
  }

  @Override
  protected Estimate conclude(BracketList found, List<String> notes, Effort effort) {
    Supplier<String> limit =
        () ->
            "at the load limit of %s, which leaves an open bracket; raise it with `max-load`"
                .formatted(show((double) limit() / experiment.dimension()));
    List<String> all = new ArrayList<>(notes);
    all.addAll(found.caveats(resolution(), limit));
    Brackets brackets = new Brackets(found.lows(), found.highs());
    Evidence evidence = new Evidence.Thresholds(brackets, found.undecided(), found.censored());
    return estimate(found.crossing(), brackets.size(), evidence, all, effort);
  }

  /** {@code crossing} is a count, in units. */
  Estimate estimate(
      Measured crossing, int instances, Evidence evidence, List<String> notes, Effort effort) {
    return new Estimate(
        experiment,
        crossing.over(experiment.dimension()),
        theory,
        instances,
        evidence,
        notes,
        effort.as(Estimate.Effort::new));
  }

  @Override
  protected Round firstRound(Measurement<Estimate> measurement) {
    return switch (experiment.method()) {
      case Certified it ->
          it.adaptive()
              ? adaptiveRound(measurement, limit(), Predictions.at(experiment.dimension()))
              : super.firstRound(measurement);
      case Perceptron method -> new FailureScan(new Trials(this, measurement), method).start();
      case LearningTime _ -> new LearningTimeFit(new Trials(this, measurement)).start();
    };
  }

  private double resolution() {
    return experiment.method() instanceof Certified method ? method.resolution().orElseThrow() : 0;
  }

  private int width() {
    return Resolution.width(resolution(), experiment.dimension());
  }

  /** The count at which to give up. */
  int limit() {
    double stretch = Math.max(1, (double) LEAST_LIMIT_DIMENSION / experiment.dimension());
    double load = stretch * experiment.ensemble().loadLimit();
    return count(experiment.method() instanceof Certified it ? it.maxLoad().orElse(load) : load);
  }

  /** The memory for the perceptron rule at a count, if it is there. */
  long requireTraining(int count, long memory) {
    return require(training(count, experiment.dimension(), isBinary()).bytes(), memory);
  }

  private CostEstimate cost(int dimension, boolean binary, double resolution) {
    double limit = (double) limit() / experiment.dimension();
    if (experiment.method() instanceof Certified method) {
      double guess = method.guess().orElse(expectedLoad);
      double load = Math.min(limit, guess < expectedLoad ? OVERSHOOT * expectedLoad : guess);
      SearchPlan search =
          new SearchPlan(
              group(),
              Resolution.width(resolution, dimension),
              limit(),
              count(kind.isExhaustive() ? expectedLoad : load, dimension));
      return kind.cost(
          search, dimension, binary ? Inputs.BINARY : Inputs.GAUSSIAN, experiment.kappa());
    }
    return training(count(OVERSHOOT * expectedLoad, dimension), dimension, binary);
  }

  private CostEstimate training(int count, int dimension, boolean binary) {
    return learner().cost(group() * count, dimension, binary, experiment.kappa());
  }

  private long require(long bytes, long memory) {
    return requireFit(bytes, memory, () -> remedies(bytes, memory));
  }

  private String remedies(long bytes, long memory) {
    int dimension = experiment.dimension();
    List<String> remedies = new ArrayList<>();
    double coarse = Resolution.coarse(expectedLoad, dimension);
    if (cost(dimension, isBinary(), coarse).bytes() < bytes / 2
        && cost(dimension, isBinary(), coarse).bytes() <= memory) {
      remedies.add("`resolution=" + show(coarse) + "`");
    }
    if (!isBinary() && cost(dimension, true, resolution()).bytes() <= memory) {
      remedies.add("`inputs=binary`");
    }
    if (experiment.method() instanceof Certified it && it.guess().orElse(0) > expectedLoad) {
      remedies.add("a lower `guess`");
    }
    int fitting = largest(dimension, n -> cost(n, isBinary(), resolution()).bytes() <= memory);
    remedies.add(
        fitting > 0 && fitting < dimension ? "`n=" + fitting + "` or less" : "a smaller `n`");
    return String.join(", ", remedies);
  }

  /** The largest number of two significant digits, up to {@code most}, that passes; or 0. */
  private static int largest(int most, IntPredicate passes) {
    int number = most;
    while (number > 0 && !passes.test(number)) {
      int unit = (int) Math.pow(10, Math.max(0, Integer.toString(number - 1).length() - 2));
      number = (number - 1) / unit * unit;
    }
    return number;
  }

  /** Half of the brackets' width stays in the error, however many instances there are. */
  private void requireReachable(double stderr) {
    if (0.75 * stderr < leastError()) {
      throw new BadParameter(
          "precision",
          "%s is out of reach at the resolution %s, half of which stays in the error; use `resolution=%s` or less"
              .formatted(show(stderr), show(resolution()), show(stderr)));
    }
    if (instancesFor(stderr, 0.5) > Sampling.MOST_INSTANCES) {
      throw new BadParameter(
          "precision",
          "%s would take more than %d instances at this N; use a larger error or a larger N"
              .formatted(show(stderr), Sampling.MOST_INSTANCES));
    }
  }

  /** If M instances leave an error of {@code scatter} sqrt(count / M) in the count. */
  private double instancesFor(double stderr, double scatter) {
    double counts = (stderr - leastError()) * experiment.dimension();
    return Math.ceil(Math.pow(scatter / counts, 2) * count(expectedLoad));
  }

  private double leastError() {
    int dimension = experiment.dimension();
    SearchPlan search = new SearchPlan(group(), width(), limit(), count(expectedLoad));
    return (kind.aimedWidth(search, dimension) - 1) / (2.0 * dimension);
  }

  private Problem problem(int instance, int count) {
    return experiment.problem(realisation.drawPrefix(experiment.seed(), instance, count));
  }

  private int count(double load) {
    return count(load, experiment.dimension());
  }

  /** The count, in units, that is nearest to a load. */
  private int count(double load, int dimension) {
    return Math.clamp(Math.round(load * dimension), 1, realisation.mostUnits());
  }

  private int group() {
    return experiment.ensemble().unit().patterns();
  }

  private boolean isBinary() {
    return experiment.ensemble().inputs() == Inputs.BINARY;
  }

  private Learner learner() {
    return switch (experiment.method()) {
      case Perceptron(int epochs) -> new PerceptronLearner(epochs);
      case LearningTime(int epochs) -> new PerceptronLearner(epochs);
      case Certified _ -> throw new IllegalStateException("the certified method has no learner");
    };
  }
}
