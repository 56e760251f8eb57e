package percap.capacity;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The data behind an estimate; each {@link Method} has its own kind. */
public sealed interface Evidence {
  /**
   * Proved brackets.
   *
   * @param undecided instances whose search ended at a count with neither proof
   * @param censored instances that are still separable at the limit of load
   */
  record Thresholds(Brackets brackets, int undecided, int censored) implements Evidence {}

  /** At each count that was scanned, how many instances the perceptron rule learned. */
  record Scan(SortedMap<Integer, Integer> learned) implements Evidence {
    public Scan {
      learned = Collections.unmodifiableSortedMap(new TreeMap<>(learned));
    }
  }

  /** The points that a line was fitted to, and its slope against the count. */
  record LearningTimes(List<CurvePoint> points, double slope) implements Evidence {
    public LearningTimes {
      points = List.copyOf(points);
    }
  }
}
