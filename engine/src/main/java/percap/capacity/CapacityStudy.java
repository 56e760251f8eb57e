package percap.capacity;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import percap.capacity.Method.Certified;
import percap.capacity.Method.LearningTime;
import percap.capacity.Method.Perceptron;
import percap.ensemble.BadParameter;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.ensemble.Weights;
import percap.internal.binary.Enumeration;
import percap.internal.descent.BracketWidth;
import percap.internal.learning.Learner;
import percap.internal.learning.PerceptronLearner;
import percap.internal.search.ThresholdCost;
import percap.internal.search.ThresholdSearch;
import percap.internal.study.BracketStudy;
import percap.internal.study.Measurement;
import percap.internal.study.Outcome;
import percap.internal.study.Round;
import percap.internal.study.Task;
import percap.internal.work.CostEstimate;
import percap.internal.work.Memory;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.study.Sampling;
import percap.study.Sampling.Precision;
import percap.theory.Prediction;

/**
 * An experiment with every default settled: what its tasks take, and how one is done. Immutable.
 */
public final class CapacityStudy extends BracketStudy<Estimate> {
  /** Tiny N needs room for the thresholds' scatter, which is large beside N there. */
  private static final int LEAST_LIMIT_DIMENSION = 32;

  private static final double PLAIN_LOAD = 2;
  private static final double PLAIN_BINARY_LOAD = 0.83;

  /** A search that starts low, or a scan, overshoots by up to this factor. */
  private static final double OVERSHOOT = 1.25;

  /** About so many loads are tried by the papers' methods. */
  private static final int LOADS = 15;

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
  public CapacityStudy(Capacity given) {
    realisation = given.ensemble().at(given.dimension());
    theory = given.weights().capacity(realisation.ensemble(), given.kappa());
    boolean spherical = given.weights() == Weights.SPHERICAL;
    expectedLoad = theory.map(Prediction::value).orElse(spherical ? PLAIN_LOAD : PLAIN_BINARY_LOAD);
    asked =
        given.method() instanceof Certified method && method.resolution().isEmpty()
            ? given.resolution(
                spherical ? Resolution.byDefault(expectedLoad, given.dimension()) : 0)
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
    if (!spherical) {
      Exhaustion.requireDimension(given.dimension(), demand());
    }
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
  public Capacity experiment() {
    return experiment;
  }

  /** Caveats that are known beforehand. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(realisation.notes());
    if (isExhaustive()) {
      notes.addAll(Exhaustion.ties(experiment.dimension(), experiment.kappa()));
    }
    return notes;
  }

  @Override
  public boolean isExhaustive() {
    return experiment.weights() == Weights.BINARY;
  }

  @Override
  public CostEstimate demand() {
    return demand(experiment.dimension(), isBinary(), resolution());
  }

  @Override
  public double tasks() {
    if (experiment.sampling() instanceof Precision(double stderr)) {
      return Math.max(Precision.FIRST_LOOK, instancesFor(stderr, 1.25));
    }
    return (experiment.method() instanceof Certified ? 1.0 : LOADS) * experiment.sampling().most();
  }

  @Override
  public void requireFit(long memory) {
    require(demand().bytes(), memory);
  }

  @Override
  public Outcome solve(Task task, SearchMonitor activity) {
    long start = System.nanoTime();
    if (experiment.method() instanceof Certified method) {
      int guess = count(method.guess().orElse(expectedLoad));
      IntFunction<Problem> first = count -> problem(task.instance(), count);
      Threshold found =
          isExhaustive()
              ? Enumeration.threshold(first, group(), limit(), guess, activity).as(Threshold::new)
              : new ThresholdSearch(group(), width(), limit(), activity)
                  .along(first, guess)
                  .as(Threshold::new);
      return Outcome.Bracket.of(task, found, start);
    }
    Learner.Attempt training =
        new PerceptronLearner(maxEpochs()).learn(problem(task.instance(), task.count()), activity);
    return new Outcome.Trial(
        task, training.learned(), Outcome.Cost.since(start, training.updates()));
  }

  @Override
  protected double stderr(Brackets brackets) {
    return brackets.crossing().over(experiment.dimension()).stderr();
  }

  @Override
  protected Estimate conclude(
      Evidence.Thresholds proved, List<String> notes, Estimate.Effort effort) {
    String limit =
        "at the load limit of %s, which leaves an open bracket; raise it with --max-load"
            .formatted(show((double) limit() / experiment.dimension()));
    return conclusion().with(notes).of(proved, resolution(), limit, effort);
  }

  @Override
  public Round firstRound(Measurement<Estimate> measurement) {
    return switch (experiment.method()) {
      case Certified _ -> super.firstRound(measurement);
      case Perceptron method -> new FailureScan(new Trials(this, measurement), method).start();
      case LearningTime _ -> new LearningTimeFit(new Trials(this, measurement)).start();
    };
  }

  Conclusion conclusion() {
    return new Conclusion(experiment, theory, notes());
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

  private CostEstimate demand(int dimension, boolean binary, double resolution) {
    if (isExhaustive()) {
      int patterns = group() * count(expectedLoad, dimension);
      return Enumeration.demandOfThreshold(dimension, patterns, experiment.kappa());
    }
    double limit = (double) limit() / experiment.dimension();
    if (experiment.method() instanceof Certified method) {
      double guess = method.guess().orElse(expectedLoad);
      double load = Math.min(limit, guess < expectedLoad ? OVERSHOOT * expectedLoad : guess);
      int width = Resolution.width(resolution, dimension);
      return ThresholdCost.of(
          count(load, dimension), group(), width, dimension, binary, experiment.kappa());
    }
    return training(count(OVERSHOOT * expectedLoad, dimension), dimension, binary);
  }

  private CostEstimate training(int count, int dimension, boolean binary) {
    return new PerceptronLearner(maxEpochs())
        .cost(group() * count, dimension, binary, experiment.kappa());
  }

  private long require(long bytes, long memory) {
    if (bytes <= memory) {
      return bytes;
    }
    int dimension = experiment.dimension();
    List<String> remedies = new ArrayList<>();
    double coarse = Resolution.coarse(expectedLoad, dimension);
    if (demand(dimension, isBinary(), coarse).bytes() < bytes / 2
        && demand(dimension, isBinary(), coarse).bytes() <= memory) {
      remedies.add("--resolution " + show(coarse));
    }
    if (!isBinary() && demand(dimension, true, resolution()).bytes() <= memory) {
      remedies.add("--inputs binary");
    }
    if (experiment.method() instanceof Certified it && it.guess().orElse(0) > expectedLoad) {
      remedies.add("a lower --guess");
    }
    int fitting = largest(dimension, n -> demand(n, isBinary(), resolution()).bytes() <= memory);
    remedies.add(
        fitting > 0 && fitting < dimension ? "-n " + fitting + " or less" : "a smaller -n");
    throw new BadParameter(
        "n",
        "is %d, where one instance needs about %s, but %s are available; use %s, or more memory"
            .formatted(
                dimension, Memory.show(bytes), Memory.show(memory), String.join(", ", remedies)));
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
          "%s is out of reach at the resolution %s, half of which stays in the error; use --resolution %s or less"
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
    return (BracketWidth.aimed(width(), count(expectedLoad), dimension) - 1) / (2.0 * dimension);
  }

  private Problem problem(int instance, int count) {
    Problem problem =
        Problem.of(realisation.drawPrefix(experiment.seed(), instance, count))
            .withKappa(experiment.kappa());
    return experiment.ensemble().learnsBias() ? problem.withBias() : problem;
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

  private int maxEpochs() {
    return switch (experiment.method()) {
      case Perceptron(int epochs) -> epochs;
      case LearningTime(int epochs) -> epochs;
      case Certified _ -> 0;
    };
  }
}
