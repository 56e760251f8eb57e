package percap.manifold;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import percap.capacity.Capacity;
import percap.capacity.Progress;
import percap.ensemble.BadParameter;
import percap.internal.study.Campaign;
import percap.internal.study.Study;
import percap.internal.study.TaskExecutor;
import percap.patterns.Samples;
import percap.study.Sampling;

/**
 * An experiment that measures the capacity of labelled point clouds by simulation. A trial gives +1
 * to a random half of the classes, and finds the fewest Gaussian projections of the data that a
 * perceptron with a bias can separate. It is immutable, and its seed fixes its result.
 *
 * <pre>{@code
 * ManifoldEstimate estimate = Manifolds.of(Samples.of(rows), classes).trials(50).measure();
 * }</pre>
 */
public final class Manifolds {
  public static final int DEFAULT_TRIALS = 100;

  final Samples samples;
  final int[] classOf;
  final int classes;
  final long seed;
  final Sampling sampling;

  /** The most rows that a class keeps. */
  final int perClass;

  final boolean shuffled;

  private Manifolds(
      Samples samples,
      int[] classOf,
      int classes,
      long seed,
      Sampling sampling,
      int perClass,
      boolean shuffled) {
    this.samples = samples;
    this.classOf = classOf;
    this.classes = classes;
    this.seed = seed;
    this.sampling = sampling;
    this.perClass = perClass;
    this.shuffled = shuffled;
  }

  /**
   * All rows, seed 1, and 100 trials.
   *
   * @param classOfRow numbered from 0, with none left out; data with as many classes get the same
   *     dichotomies
   */
  public static Manifolds of(Samples samples, int[] classOfRow) {
    if (classOfRow.length != samples.count()) {
      throw new BadParameter(
          "labels", "are " + classOfRow.length + " for " + samples.count() + " rows");
    }
    BitSet seen = new BitSet();
    for (int number : classOfRow) {
      seen.set((int) BadParameter.within("labels", number, 0, classOfRow.length - 1));
    }
    if (seen.cardinality() < seen.length()) {
      throw new BadParameter(
          "labels", "lack the class " + seen.nextClearBit(0) + "; number them from 0");
    }
    if (seen.length() < 2) {
      throw new BadParameter("data", "have one class; a dichotomy needs at least two");
    }
    Sampling sampling = new Sampling.Instances(DEFAULT_TRIALS);
    return new Manifolds(
        samples,
        classOfRow.clone(),
        seen.length(),
        Capacity.DEFAULT_SEED,
        sampling,
        Integer.MAX_VALUE,
        false);
  }

  /** Fixes the dichotomies, the projections and any subsample. */
  public Manifolds seed(long seed) {
    return new Manifolds(samples, classOf, classes, seed, sampling, perClass, shuffled);
  }

  /** Takes so many trials. */
  public Manifolds trials(int count) {
    BadParameter.within("trials", count, 1, Sampling.MOST_INSTANCES);
    return sampling(new Sampling.Instances(count));
  }

  /** Takes as many trials as it needs for this standard error of the capacity. */
  public Manifolds precision(double stderr) {
    return sampling(new Sampling.Precision(stderr));
  }

  /** Keeps at most so many rows of each class, drawn once for all trials. */
  public Manifolds perClass(int rows) {
    BadParameter.within("per-class", rows, 1, Integer.MAX_VALUE);
    return new Manifolds(samples, classOf, classes, seed, sampling, rows, shuffled);
  }

  /** The control: each trial deals the classes out to the rows anew. */
  public Manifolds shuffled() {
    return new Manifolds(samples, classOf, classes, seed, sampling, perClass, true);
  }

  /** Measures on all cores. */
  public ManifoldEstimate measure() {
    try (ForkJoinPool pool = new ForkJoinPool()) {
      return measure(pool);
    }
  }

  /**
   * Measures on this pool. Interrupting the thread ends it with a {@code CancellationException}.
   */
  public ManifoldEstimate measure(ForkJoinPool pool) {
    return measure(pool, _ -> {});
  }

  /** The same, with progress reported on this thread. */
  public ManifoldEstimate measure(ForkJoinPool pool, Consumer<Progress> progress) {
    TaskExecutor workforce = new TaskExecutor.Local(pool);
    List<ManifoldEstimate> estimates = new ArrayList<>();
    new Campaign<>(List.of(study("")), workforce.memory())
        .run(workforce, _ -> {}, estimates::add, progress);
    return estimates.getFirst();
  }

  /** For a campaign; {@code name} tells a run folder's reader which data these are. */
  public Study<ManifoldEstimate> study(String name) {
    return new ManifoldStudy(this, name);
  }

  private Manifolds sampling(Sampling sampling) {
    return new Manifolds(samples, classOf, classes, seed, sampling, perClass, shuffled);
  }
}
