package percap.internal.projection;

import java.util.BitSet;
import percap.ensemble.BadParameter;
import percap.internal.options.Options;
import percap.patterns.Samples;

/**
 * Labelled point clouds, and how trials are drawn from them.
 *
 * @param classOf each row's class, numbered from 0 with none left out
 * @param perClass the most rows that a class keeps
 * @param shuffled whether each trial deals the classes out to the rows anew
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing changes or compares it.
public record Clouds(
    Samples samples, int[] classOf, int classes, long seed, int perClass, boolean shuffled) {
  /** All rows, and the default seed. */
  public static Clouds of(Samples samples, int[] classOfRow) {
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
    return new Clouds(
        samples,
        classOfRow.clone(),
        seen.length(),
        Options.SEED.byDefault(),
        Options.PER_CLASS.byDefault(),
        false);
  }

  public Clouds with(long seed, int perClass, boolean shuffled) {
    Options.PER_CLASS.check(perClass);
    return new Clouds(samples, classOf, classes, seed, perClass, shuffled);
  }
}
