package percap.internal.options;

import static percap.ensemble.BadParameter.show;

import java.util.function.Supplier;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.work.Memory;
import percap.internal.work.Time;

/** Refuses, before it starts, work that would take too much memory or time. */
public final class Budget {
  private Budget() {}

  /**
   * Returns the bytes if they are available.
   *
   * @param need what follows the parameter's name, as in {@code is 200, where one instance needs}
   * @param remedy what to use instead
   */
  public static long requireMemory(
      String parameter, String need, long bytes, long available, Supplier<String> remedy) {
    if (bytes > available) {
      throw new BadParameter(
          parameter,
          "%s about %s, but %s are available; use %s, or more memory"
              .formatted(need, Memory.show(bytes), Memory.show(available), remedy.get()));
    }
    return bytes;
  }

  /** Refuses an enumeration that would keep all threads busy for longer than {@code max-hours}. */
  public static void requireTime(double coreSeconds, int threads, Arguments given) {
    double hours = Options.MAX_HOURS.read(given);
    if (coreSeconds / threads > 3600 * hours) {
      throw new BadParameter(
          "weights",
          "is binary, for which this N is beyond reach: it would take %s on %d thread%s; use a smaller N or fewer instances, or raise `max-hours` from %s"
              .formatted(
                  Time.rough(coreSeconds / threads),
                  threads,
                  threads == 1 ? "" : "s",
                  show(hours)));
    }
  }
}
