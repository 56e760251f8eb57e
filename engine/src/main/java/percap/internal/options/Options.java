package percap.internal.options;

import java.util.List;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.ensemble.Weights;
import percap.internal.options.Option.Form;
import percap.patterns.Samples;

/**
 * The options of the library's experiments. Those of the ensembles are in the {@link Catalogue}.
 */
public final class Options {
  public static final int MOST_INSTANCES = 10_000_000;
  private static final double LARGEST_LOAD = 1e6;

  public static final Option<Inputs> INPUTS =
      Option.choice("inputs", "KIND", List.of(Inputs.values()), "binary or gaussian.").swept();
  public static final Option<Integer> N =
      Option.whole("n", "N", 1, Realisation.LARGEST_DIMENSION, "The number of inputs.").swept();
  public static final Option<Double> KAPPA =
      Option.number(
              "kappa", "K", 0, 1e6, "The margin that every stability must exceed (default 0).")
          .orElse(0.0)
          .swept();

  /** A user's data may be in any units. */
  public static final Option<Double> DATA_KAPPA =
      Option.number(KAPPA.name(), KAPPA.symbol(), 0, 1e100, KAPPA.description()).orElse(0.0);

  public static final Option<Weights> WEIGHTS =
      Option.choice(
              "weights",
              "KIND",
              List.of(Weights.values()),
              "spherical (default), or binary, which takes binary inputs.")
          .orElse(Weights.SPHERICAL);
  public static final Option<Double> MAX_HOURS =
      Option.number(
              "max-hours",
              "H",
              0,
              1e9,
              "Refuse to enumerate binary weights for longer (default 24).")
          .orElse(24.0);
  public static final Option<Long> SEED =
      Option.of("seed", Form.WHOLE, "S", "Fixes the patterns (default 1).", Options::seed)
          .orElse(1L)
          .swept();

  public static final Option<Integer> INSTANCES =
      Option.whole("instances", "M", 1, MOST_INSTANCES, "How many instances (default 100).")
          .orElse(100);
  public static final Option<Double> PRECISION =
      Option.number("precision", "SE", "Take instances until the standard error is this small.");
  public static final Option<String> SHARD =
      Option.text(
          "shard", "I/K", "Take only the instances that are I modulo K, for merge to join.");

  public static final Option<String> METHOD =
      Option.choice(
              "method",
              "NAME",
              List.of("certified", "perceptron", "learning-time"),
              "certified (default); perceptron, Borra's lower bound; or learning-time, Lopez's extrapolation.")
          .orElse("certified");
  public static final Option<Double> RESOLUTION =
      Option.number(
          "resolution",
          "DALPHA",
          0,
          LARGEST_LOAD,
          "The widest bracket, in alpha, that will do; 0 demands exact thresholds. adaptive, the default with --precision, proves only what the estimate needs.");

  /** The one value of {@link #RESOLUTION} that is no number. */
  public static final String ADAPTIVE = "adaptive";

  public static final Option<Integer> MAX_EPOCHS =
      Option.whole(
              "max-epochs",
              "E",
              1,
              1_000_000_000,
              "Where the perceptron rule gives up (default 1000; 10000 for learning-time).")
          .swept();
  public static final Option<Double> GUESS =
      Option.number(
          "guess",
          "ALPHA",
          0,
          LARGEST_LOAD,
          "The load where certified searches start. It changes no threshold.");
  public static final Option<Double> MAX_LOAD =
      Option.number(
          "max-load",
          "ALPHA",
          1e-6,
          LARGEST_LOAD,
          "The load where they give up (default: far above capacity).");

  public static final Option<Double> ALPHA =
      Option.number("alpha", "A", 1e-9, 1e9, "The load, in the ensemble's unit for each input.")
          .swept();
  public static final Option<Double> BETA =
      Option.number("beta", "B", 1e-6, 1000, "The inverse temperature (default: zero temperature).")
          .orElse(Double.POSITIVE_INFINITY)
          .swept();
  public static final Option<Integer> EFFORT =
      Option.whole(
              "effort", "E", 1, 100_000, "Sample E times as long, for a smaller error (default 1).")
          .orElse(1);

  public static final Option<Integer> TRIALS =
      Option.whole("trials", "M", 1, MOST_INSTANCES, "How many dichotomies (default 100).")
          .orElse(100);
  public static final Option<Integer> PER_CLASS =
      Option.whole(
              "per-class",
              "K",
              1,
              Integer.MAX_VALUE,
              "Use at most so many rows of each class, drawn at random.")
          .orElse(Integer.MAX_VALUE)
          .swept();
  public static final Option<Boolean> SHUFFLE_LABELS =
      Option.flag("shuffle-labels", "The control: deal the classes out to the rows at random.");
  public static final Option<Double> RANK_TOLERANCE =
      Option.number(
          "rank-tolerance",
          "T",
          0,
          Samples.MOST_RANK_TOLERANCE,
          "Ignore directions that a relative error of T in the values could make (default: their rounding); 0 takes them literally.");

  private Options() {}

  private static long seed(Arguments given) {
    String text = given.text("seed");
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException _) {
      throw new BadParameter("seed", "is '" + text + "'; it must be a 64-bit whole number");
    }
  }
}
