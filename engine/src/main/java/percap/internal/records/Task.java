package percap.internal.records;

import java.io.Serializable;
import percap.internal.work.Window;

/**
 * One piece of a campaign's work, which any machine can do.
 *
 * @param point the experiment's place in the campaign
 * @param count the units to learn, in a study that tries each instance at several loads; the number
 *     of the pass, in one that may refine an instance; else 0
 * @param window what a search for a threshold must prove. It is no part of the task's {@link #key}
 */
public record Task(int point, int instance, int count, Window window) implements Serializable {
  /** A study that tries several loads declares this reading, which tells its rows apart. */
  public static final Reading COUNT = Reading.exact("count", Reading.Type.WHOLE);

  /** A study that may refine an instance declares this one. Rows that lack it are first passes. */
  public static final Reading PASS = Reading.exact("pass", Reading.Type.WHOLE).added();

  public Task(int point, int instance, int count) {
    this(point, instance, count, Window.ALL);
  }

  /** The task under which its outcome is kept, whatever window that was found with. */
  public Task key() {
    return window.isAll() ? this : new Task(point, instance, count);
  }

  /** Written out, since it is called for every outcome, and a record's own is slow to start. */
  @Override
  public int hashCode() {
    return (point * 31 + count) * 1_000_003 + instance;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Task that
        && point == that.point
        && instance == that.instance
        && count == that.count
        && (window.isAll() ? that.window.isAll() : window.equals(that.window));
  }
}
