package percap.volume;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import percap.internal.sampling.Boltzmann;
import percap.internal.sampling.Runs;

/**
 * Carries runs on to a larger beta than they reached, by weighing their time at each number of
 * errors anew (Ferrenberg and Swendsen's single histogram).
 *
 * <p>The colder it gets, the more counts what the runs saw rarely or never. Unless that is known to
 * stay small, the results are bounds: from giving those errors the least share that they can have,
 * and from giving them the most.
 */
final class Reweighting {
  /** The share that the runs may have missed. */
  private static final double UNSEEN = 0.05;

  /** By Markov's inequality, a measured share is over 20 times the true one at most once in 20. */
  private static final double LUCK = 20;

  /** Over this rise in beta, what mobile runs never saw stays as rare as what they rarely saw. */
  private static final double SHORT_STEP = 2;

  /** The most weight that rarely seen errors may gain within such a step. */
  private static final double MOST_RARE = 0.1;

  /** If solutions hold this share of the time, they need no volume of their own. */
  private static final double MANY_SOLUTIONS = 0.5;

  /** That is so only if no single episode can take this share of the time. */
  private static final double FINE_GRAIN = 0.02;

  private static final int ALL_RUNS = -1;

  private final Tempering from;
  private final double step;

  /** No weights make fewer errors, as far as is proved. */
  private final int least;

  /** Each run's log volumes of the solutions; empty if their share of the time stands for it. */
  private final List<double[]> solutions;

  /** The fewest errors whose weight rests on the runs' time. */
  private final int lowest;

  /** The fewest errors that most runs saw, not below {@link #lowest}. */
  private final int common;

  /** What the rarely seen shares are multiplied by, and what is added to the lowest one. */
  private record Guess(double rare, double unseen) {
    static final Guess SEEN = new Guess(1, 0);
    static final Guess LEAST = new Guess(1 / LUCK, 0);
    static final Guess MOST = new Guess(1, UNSEEN);
  }

  /** A log partition function, and the mean errors. */
  record Result(Sampled logZ, Sampled errors) {}

  /** {@code tempered} is the share of Z that rests on the runs, not on the volume of solutions. */
  private record Point(double logZ, double errors, double tempered) {}

  /** {@code volume} measures the solutions, and gives nothing if there are none. */
  Reweighting(Tempering from, double beta, int least, Supplier<List<double[]>> volume) {
    this.from = from;
    this.least = least;
    step = beta - from.beta();
    boolean many = share(0, ALL_RUNS) > MANY_SOLUTIONS && from.grain() < FINE_GRAIN;
    solutions = many ? List.of() : volume.get();
    lowest = solutions.isEmpty() ? least : 1;
    common = IntStream.range(lowest, levels()).filter(this::isCommon).findFirst().orElse(levels());
  }

  Result result() {
    Result seen = jackknife(Guess.SEEN);
    Result low = jackknife(Guess.LEAST);
    Result high = jackknife(Guess.MOST);
    boolean shortStep =
        step <= SHORT_STEP
            && from.frozen() == 0
            && seen.logZ.value() - low.logZ.value() < -Math.log1p(-MOST_RARE);
    if (common == lowest || shortStep) {
      return seen;
    }
    Sampled logZ = Sampled.spanning(low.logZ, high.logZ);
    Sampled errors = Sampled.spanning(low.errors, high.errors);
    double doubt = Math.abs(high.errors.value() - low.errors.value());
    if (high.logZ.value() - low.logZ.value() < seen.logZ.stderr() / 2 && doubt < 0.01) {
      return new Result(seen.logZ, seen.errors.withError(doubt));
    }
    return new Result(logZ, Sampled.bounds(Math.max(least, errors.low()), errors.high()));
  }

  /** The value is that of all runs, and its error comes from leaving out each in turn. */
  private Result jackknife(Guess guess) {
    Point all = point(guess, ALL_RUNS);
    List<Point> rest = IntStream.range(0, Runs.COUNT).mapToObj(run -> point(guess, run)).toList();
    // An episode that the runs missed gains weight if it can have fewer errors, and else loses it.
    double missed =
        from.grain()
            * Math.exp(common > lowest && all.errors > lowest ? Math.min(step, SHORT_STEP) : -step);
    // The runs' drift fades as the errors near the fewest that there can be.
    double lag =
        from.errors().drift()
            * Math.clamp((all.errors - least) / (from.errors().value() - least + 1e-9), 0, 1);
    return new Result(
        Sampled.jackknife(all.logZ, rest.stream().mapToDouble(Point::logZ))
            .withError(all.tempered * Math.max(from.grain(), missed))
            .withDrift(all.tempered * from.logZ().drift() + Math.min(step, SHORT_STEP) * lag),
        Sampled.jackknife(all.errors, rest.stream().mapToDouble(Point::errors))
            .withError(missed)
            .withDrift(lag));
  }

  private Point point(Guess guess, int without) {
    double logZ = mean(from.runs().stream().map(Tempering.Run::logZ).toList(), without);
    double[] logs = new double[Math.max(levels(), lowest + 1)];
    for (int errors = 0; errors < logs.length; errors++) {
      // A rare share may be one run's alone. Its doubt is that of the guesses, not the jackknife's.
      double share =
          errors < common ? guess.rare * share(errors, ALL_RUNS) : share(errors, without);
      share += errors == lowest ? guess.unseen : 0;
      logs[errors] = logZ + Math.log(share) - step * errors;
    }
    if (!solutions.isEmpty()) {
      logs[0] = mean(solutions, without);
    }
    Boltzmann sum = Boltzmann.ofLogs(logs);
    return new Point(
        sum.logZ(), sum.errors(), solutions.isEmpty() ? 1 : -Math.expm1(logs[0] - sum.logZ()));
  }

  private boolean isCommon(int errors) {
    return 4 * from.runs().stream().filter(run -> share(run, errors) > 0).count() >= 3 * Runs.COUNT;
  }

  private int levels() {
    return from.runs().getFirst().shares()[0].length;
  }

  private double share(int errors, int without) {
    return others(without)
        .mapToDouble(run -> share(from.runs().get(run), errors))
        .average()
        .orElseThrow();
  }

  private static double share(Tempering.Run run, int errors) {
    return errors < run.shares()[0].length
        ? (run.shares()[0][errors] + run.shares()[1][errors]) / 2
        : 0;
  }

  private static double mean(List<double[]> runs, int without) {
    return others(without)
        .mapToDouble(run -> (runs.get(run)[0] + runs.get(run)[1]) / 2)
        .average()
        .orElseThrow();
  }

  private static IntStream others(int without) {
    return IntStream.range(0, Runs.COUNT).filter(run -> run != without);
  }
}
