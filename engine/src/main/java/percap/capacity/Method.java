package percap.capacity;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Options;

/** How a capacity is measured. */
public sealed interface Method {
  /** Each instance's threshold, with proofs, at the default resolution. */
  static Certified certified() {
    return new Certified(
        OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty(), false);
  }

  /** The method's name, under {@code method}, and its settings. */
  SequencedMap<String, Object> describe();

  /** Reads what {@link #describe} writes; all of it is optional. */
  static Method read(Arguments given) {
    String name = Options.METHOD.read(given);
    for (String option :
        name.equals("certified")
            ? List.of("max-epochs")
            : List.of("guess", "max-load", "resolution")) {
      if (given.has(option)) {
        throw new BadParameter(option, "does not apply to `method=" + name + "`");
      }
    }
    return switch (name) {
      case "perceptron" ->
          new Perceptron(Options.MAX_EPOCHS.find(given).orElse(Perceptron.DEFAULT_EPOCHS));
      case "learning-time" ->
          new LearningTime(Options.MAX_EPOCHS.find(given).orElse(LearningTime.DEFAULT_EPOCHS));
      default -> {
        boolean adaptive = Options.ADAPTIVE.equalsIgnoreCase(given.values().get("resolution"));
        yield new Certified(
            given.optional("guess"),
            given.optional("max-load"),
            adaptive ? OptionalDouble.of(0) : given.optional("resolution"),
            adaptive);
      }
    };
  }

  private static SequencedMap<String, Object> withEpochs(String name, int maxEpochs) {
    SequencedMap<String, Object> description = new LinkedHashMap<>();
    description.put("method", name);
    description.put("max-epochs", maxEpochs);
    return description;
  }

  /**
   * Borra's protocol: the smallest load at which the perceptron rule fails on half the instances.
   */
  record Perceptron(int maxEpochs) implements Method {
    public static final int DEFAULT_EPOCHS = 1000;

    public Perceptron {
      Options.MAX_EPOCHS.check(maxEpochs);
    }

    @Override
    public SequencedMap<String, Object> describe() {
      return withEpochs("perceptron", maxEpochs);
    }
  }

  /** López's extrapolation of the perceptron rule's median learning time. */
  record LearningTime(int maxEpochs) implements Method {
    public static final int DEFAULT_EPOCHS = 10_000;

    public LearningTime {
      Options.MAX_EPOCHS.check(maxEpochs);
    }

    @Override
    public SequencedMap<String, Object> describe() {
      return withEpochs("learning-time", maxEpochs);
    }
  }

  /**
   * Finds and proves each instance's threshold.
   *
   * @param guess the load where searches start, by default the theory's; it changes no threshold,
   *     but may move the ends of a bracket
   * @param maxLoad the load where they give up, by default the ensemble's limit
   * @param resolution the most that a bracket may span, in alpha; 0 for exact thresholds, which are
   *     the default up to N = 10,000
   * @param adaptive whether to find only those thresholds exactly that decide the capacity and its
   *     interval. The resolution is then 0
   */
  record Certified(
      OptionalDouble guess, OptionalDouble maxLoad, OptionalDouble resolution, boolean adaptive)
      implements Method {

    public Certified {
      guess.ifPresent(Options.GUESS::check);
      maxLoad.ifPresent(Options.MAX_LOAD::check);
      resolution.ifPresent(Options.RESOLUTION::check);
      if (adaptive && !resolution.equals(OptionalDouble.of(0))) {
        throw new BadParameter("resolution", "must be 0 in an adaptive search");
      }
    }

    public Certified withGuess(double load) {
      return new Certified(OptionalDouble.of(load), maxLoad, resolution, adaptive);
    }

    public Certified withMaxLoad(double load) {
      return new Certified(guess, OptionalDouble.of(load), resolution, adaptive);
    }

    public Certified withResolution(double width) {
      return new Certified(guess, maxLoad, OptionalDouble.of(width), false);
    }

    public Certified withAdaptiveResolution() {
      return new Certified(guess, maxLoad, OptionalDouble.of(0), true);
    }

    @Override
    public SequencedMap<String, Object> describe() {
      SequencedMap<String, Object> description = new LinkedHashMap<>();
      description.put("method", "certified");
      guess.ifPresent(load -> description.put("guess", load));
      maxLoad.ifPresent(load -> description.put("max-load", load));
      resolution.ifPresent(
          width -> description.put("resolution", adaptive ? Options.ADAPTIVE : (Object) width));
      return description;
    }
  }
}
