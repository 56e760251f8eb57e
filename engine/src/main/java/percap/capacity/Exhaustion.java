package percap.capacity;

import static percap.ensemble.BadParameter.show;

import java.util.List;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.binary.Enumeration;
import percap.internal.work.CostEstimate;
import percap.internal.work.Time;

/** The limits and caveats of going through all binary weight vectors. */
public final class Exhaustion {
  public static final double DEFAULT_HOURS = 24;

  private Exhaustion() {}

  /** Refuses an N that no enumeration takes. {@code one} is what an instance would need. */
  public static void requireDimension(int dimension, CostEstimate one) {
    if (dimension > Enumeration.LARGEST_DIMENSION) {
      // Just past the limit a search would be quick, and its time is not the reason.
      String time =
          one.seconds() < 3600
              ? ""
              : ", and one instance would take %s on one core".formatted(Time.rough(one.seconds()));
      throw new BadParameter(
          "weights",
          "is binary, for which N can be at most %d; N = %d is beyond reach%s"
              .formatted(Enumeration.LARGEST_DIMENSION, dimension, time));
    }
  }

  /** Refuses work that would keep all threads busy for longer than {@code max-hours}. */
  public static void requireTime(double coreSeconds, int threads, Arguments given) {
    double hours =
        BadParameter.within("max-hours", given.number("max-hours", DEFAULT_HOURS), 0, 1e9);
    if (coreSeconds / threads > 3600 * hours) {
      throw new BadParameter(
          "weights",
          "is binary, for which this N is beyond reach: it would take %s on %d thread%s; use a smaller N or fewer instances, or raise --max-hours from %s"
              .formatted(
                  Time.rough(coreSeconds / threads),
                  threads,
                  threads == 1 ? "" : "s",
                  show(hours)));
    }
  }

  /**
   * Whether kappa lies midway between the least field that stores a pattern and the next below. If
   * not, the steps of the field act as another margin, up to 1/sqrt(N) away.
   */
  static boolean keepsMargin(int dimension, double kappa) {
    double steps = (kappa * Math.sqrt(dimension) - dimension - 1) / 2;
    return Math.abs(steps - Math.rint(steps)) < 0.01;
  }

  /** A note if a stability can be exactly 0. */
  public static List<String> ties(int dimension, double kappa) {
    return dimension % 2 == 0 && kappa == 0
        ? List.of(
            "at an even N a stability can be exactly 0, which counts as an error; an odd N has no such ties, and lies nearer to the theory")
        : List.of();
  }
}
