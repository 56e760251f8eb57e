package percap.ensemble;

import java.util.List;
import percap.patterns.Patterns;

/**
 * An ensemble at one N, with the parameters that are really used there.
 *
 * @param notes what was rounded, and other caveats that belong beside a result
 */
public record Realisation(Ensemble ensemble, int dimension, List<String> notes) {
  public static final int LARGEST_DIMENSION = 1_000_000;

  /** The most patterns that one instance may have. */
  public static final int MOST_PATTERNS = 100_000_000;

  public Realisation {
    BadParameter.within("n", dimension, 1, LARGEST_DIMENSION);
    notes = List.copyOf(notes);
  }

  /** The first {@code count} units of an instance. The same arguments give the same patterns. */
  public Patterns draw(long seed, int instance, int count) {
    BadParameter.within("instance", instance, 0, Integer.MAX_VALUE);
    BadParameter.within("count", count, 1, mostUnits());
    Streams streams = new Streams(seed, ensemble, dimension, instance);
    return ensemble.draw(streams, dimension, count * ensemble.unit().patterns());
  }

  /** The largest count that can be drawn. */
  public int mostUnits() {
    return MOST_PATTERNS / ensemble.unit().patterns();
  }
}
