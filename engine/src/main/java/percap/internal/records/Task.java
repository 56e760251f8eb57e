package percap.internal.records;

import java.io.Serializable;

/**
 * One piece of a campaign's work, which any machine can do.
 *
 * @param point the experiment's place in the campaign
 * @param count the units to learn, in a study that tries each instance at several loads; else 0
 */
public record Task(int point, int instance, int count) implements Serializable {
  /** A study that tries several loads declares this reading, which tells its rows apart. */
  public static final Reading COUNT = Reading.exact("count", Reading.Type.WHOLE);
}
