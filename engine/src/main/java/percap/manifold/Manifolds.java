package percap.manifold;

import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import percap.capacity.Progress;
import percap.internal.options.Options;
import percap.internal.projection.Clouds;
import percap.internal.projection.ManifoldStudy;
import percap.internal.study.Study;
import percap.patterns.Samples;
import percap.study.Measurable;
import percap.study.Plan;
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
public final class Manifolds implements Measurable<ManifoldEstimate> {
  private final Clouds clouds;
  private final Sampling sampling;

  private Manifolds(Clouds clouds, Sampling sampling) {
    this.clouds = clouds;
    this.sampling = sampling;
  }

  /**
   * All rows, seed 1, and 100 trials.
   *
   * @param classOfRow numbered from 0, with none left out; data with as many classes get the same
   *     dichotomies
   */
  public static Manifolds of(Samples samples, int[] classOfRow) {
    return new Manifolds(
        Clouds.of(samples, classOfRow), new Sampling.Instances(Options.TRIALS.byDefault()));
  }

  /** Fixes the dichotomies, the projections and any subsample. */
  public Manifolds seed(long seed) {
    return new Manifolds(clouds.with(seed, clouds.perClass(), clouds.shuffled()), sampling);
  }

  /** Takes so many trials. */
  public Manifolds trials(int count) {
    Options.TRIALS.check(count);
    return new Manifolds(clouds, new Sampling.Instances(count));
  }

  /** Takes as many trials as it needs for this standard error of the capacity. */
  public Manifolds precision(double stderr) {
    return new Manifolds(clouds, new Sampling.Precision(stderr));
  }

  /** Keeps at most so many rows of each class, drawn once for all trials. */
  public Manifolds perClass(int rows) {
    return new Manifolds(clouds.with(clouds.seed(), rows, clouds.shuffled()), sampling);
  }

  /** The control: each trial deals the classes out to the rows anew. */
  public Manifolds shuffled() {
    return new Manifolds(clouds.with(clouds.seed(), clouds.perClass(), true), sampling);
  }

  @Override
  public Plan<ManifoldEstimate> plan() {
    return ManifoldStudy.of(clouds, "", sampling, ManifoldEstimate::new);
  }

  /** Measures on this pool, with progress reported on this thread. */
  public ManifoldEstimate measure(ForkJoinPool pool, Consumer<Progress> progress) {
    return Study.of(this).run(pool, status -> progress.accept(status.as(Progress::new)));
  }
}
