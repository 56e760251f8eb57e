package percap.internal.study;

import static percap.ensemble.BadParameter.show;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import percap.ensemble.BadParameter;
import percap.study.Sampling;
import percap.study.Sampling.Precision;

/**
 * When a run for a {@link Precision} ends: once it has that error, or once its errors so far show
 * that it never will. It depends on the outcomes alone, so a resumed run ends at the same instance.
 */
public final class StoppingRule {
  public static final int FIRST_LOOK = 32;

  /** Before {@link #FIRST_LOOK}, it looks only for a precision that is out of reach. */
  private static final int EARLIEST_LOOK = 4;

  /**
   * The error of M instances is itself uncertain, so the number of instances that it calls for must
   * pass the limit by the factor 1 + this / M.
   */
  private static final double DOUBT = 40;

  /** Over this many times more instances, chance alone would leave a quarter of the error. */
  private static final int SPAN = 16;

  /** An error that keeps this share of its size over that span has levelled off. */
  private static final double LEVEL = 0.6;

  private final double wanted;
  private final int limit;
  private final NavigableMap<Integer, Double> errors = new TreeMap<>();
  private int nextLook = EARLIEST_LOOK;
  private Optional<BadParameter> refusal = Optional.empty();

  /** {@code limit} is the most instances that can be taken. */
  StoppingRule(Precision precision, int limit) {
    this.limit = limit;
    wanted = precision.stderr();
  }

  /** So many instances are very likely needed. */
  int horizon() {
    return Math.max(nextLook, FIRST_LOOK);
  }

  /** For a run that knows nothing before its first look. */
  void skipEarlyLooks() {
    nextLook = FIRST_LOOK;
  }

  /** Whether to go on after so many instances, all of which are in the tally. */
  boolean wantsMore(int instances, Tally<?> tally) {
    return instances < nextLook || wantsMore(instances, tally::stderr, tally::isHopeless);
  }

  /** The same at a look, given the error and whether more instances would not bring it down. */
  boolean wantsMore(int instances, DoubleSupplier error, BooleanSupplier hopeless) {
    double stderr = error.getAsDouble();
    if (instances < FIRST_LOOK) {
      nextLook *= 2;
    } else if (stderr <= wanted || hopeless.getAsBoolean()) {
      return false;
    } else {
      nextLook = nextLook + nextLook / 4;
      errors.put(instances, stderr);
    }
    if (Double.isFinite(stderr)) {
      refusal = tooMany(instances, stderr).or(() -> levelled(instances));
    }
    return refusal.isEmpty();
  }

  /** Why the precision is out of reach, if that ended the run. */
  Optional<BadParameter> refusal() {
    return refusal;
  }

  private Optional<BadParameter> tooMany(int instances, double stderr) {
    double least = stderr * Math.sqrt((double) instances / limit);
    if (least <= wanted * Math.sqrt(1 + DOUBT / instances)) {
      return Optional.empty();
    }
    return refuse(
        "the first %d instances leave an error of %s, so even the limit of %d%s would leave about %s"
            .formatted(
                instances,
                rough(stderr),
                limit,
                limit < Sampling.MOST_INSTANCES ? " that fit in memory" : "",
                rough(least)));
  }

  /** Wide brackets, or the drift of a sampler, leave a floor that no number of instances lowers. */
  private Optional<BadParameter> levelled(int instances) {
    Integer start = errors.floorKey(instances / SPAN);
    if (start == null) {
      return Optional.empty();
    }
    Collection<Double> recent = errors.tailMap(start).values();
    double lowest = Collections.min(recent);
    double highest = Collections.max(recent);
    // What is left once the part that falls as 1 / sqrt(M) is taken away.
    double floor = lowest - (highest - lowest) / (Math.sqrt(SPAN) - 1);
    if (!(lowest > LEVEL * highest && floor > wanted)) {
      return Optional.empty();
    }
    return refuse(
        "from %d to %d instances the error has levelled off near %s, and more would not lower it"
            .formatted(start, instances, rough(lowest)));
  }

  private Optional<BadParameter> refuse(String reason) {
    return Optional.of(
        new BadParameter(
            "precision",
            "%s is out of reach: %s; ask for a larger error".formatted(show(wanted), reason)));
  }

  private static String rough(double error) {
    return show(BigDecimal.valueOf(error).round(new MathContext(2)).doubleValue());
  }
}
