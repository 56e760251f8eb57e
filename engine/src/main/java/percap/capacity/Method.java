package percap.capacity;

import java.util.LinkedHashMap;
import java.util.OptionalDouble;
import java.util.SequencedMap;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;

/** How a capacity is measured. */
public sealed interface Method {
  /** Each instance's exact threshold, with proofs. */
  static Certified certified() {
    return new Certified(OptionalDouble.empty(), OptionalDouble.empty());
  }

  /** The method's name, under {@code method}, and its settings. */
  SequencedMap<String, Object> describe();

  /** Reads what {@link #describe} writes; all of it is optional. */
  static Method read(Arguments given) {
    return new Certified(given.optional("guess"), given.optional("max-load"));
  }

  /**
   * Finds and proves each instance's threshold.
   *
   * @param guess the load where searches start, by default the theory's; it changes no threshold
   * @param maxLoad the load where they give up, by default the ensemble's limit
   */
  record Certified(OptionalDouble guess, OptionalDouble maxLoad) implements Method {
    private static final double LARGEST_LOAD = 1e6;

    public Certified {
      guess.ifPresent(load -> BadParameter.within("guess", load, 0, LARGEST_LOAD));
      maxLoad.ifPresent(load -> BadParameter.within("max-load", load, 1e-6, LARGEST_LOAD));
    }

    public Certified withGuess(double load) {
      return new Certified(OptionalDouble.of(load), maxLoad);
    }

    public Certified withMaxLoad(double load) {
      return new Certified(guess, OptionalDouble.of(load));
    }

    @Override
    public SequencedMap<String, Object> describe() {
      SequencedMap<String, Object> description = new LinkedHashMap<>();
      description.put("method", "certified");
      guess.ifPresent(load -> description.put("guess", load));
      maxLoad.ifPresent(load -> description.put("max-load", load));
      return description;
    }
  }
}
