package percap.io.run;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import percap.ensemble.Arguments;
import percap.internal.options.Options;
import percap.internal.study.Study;
import percap.study.Sampling;

/** One experiment of a run folder, as it is written down, under the names of options. */
record Point(SequencedMap<String, Object> options) {
  private static final List<String> SAMPLING = List.of("instances", "precision", "shard");

  /** It only tells a reader which data these are. A checksum stands for them. */
  private static final String NAME = "name";

  /** It tells apart the points of one command whose data are equal under different names. */
  static final String COPY = "copy";

  /** The points of a command's studies. */
  static List<Point> of(List<? extends Study<?>> studies) {
    Map<Map<String, String>, List<@Nullable Object>> names = new HashMap<>();
    List<Point> points = new ArrayList<>();
    for (Study<?> study : studies) {
      SequencedMap<String, Object> options = new LinkedHashMap<>(study.describe());
      List<@Nullable Object> seen =
          names.computeIfAbsent(new Point(options).identity(), _ -> new ArrayList<>());
      if (!seen.contains(options.get(NAME))) {
        seen.add(options.get(NAME));
      }
      int copy = seen.indexOf(options.get(NAME));
      if (copy > 0) {
        options.put(COPY, copy);
      }
      points.add(new Point(options));
    }
    return points;
  }

  /** What two points have in common if one {@link #continues} the other. */
  Map<String, String> family() {
    return without(Set.of(Options.PER_CLASS.name(), Options.RESOLUTION.name())).identity();
  }

  /** Whether this point can go on from the records of another of its {@link #family}. */
  boolean continues(Point stored) {
    String resolution = Options.RESOLUTION.name();
    // Release 0.3.0 left per-class to the checksum.
    return !stored.options.containsKey(Options.PER_CLASS.name())
        && (isAdaptive()
            || stored.isAdaptive()
            || Objects.equals(identity().get(resolution), stored.identity().get(resolution)));
  }

  /** Brackets of any width serve such a point, and those that are narrow enough serve any other. */
  boolean isAdaptive() {
    return Options.ADAPTIVE.equals(options.get(Options.RESOLUTION.name()));
  }

  Point asAdaptive() {
    SequencedMap<String, Object> changed = new LinkedHashMap<>(options);
    changed.put(Options.RESOLUTION.name(), Options.ADAPTIVE);
    return new Point(changed);
  }

  /** What fixes each instance's outcome: all but the choice of instances, and a file's name. */
  Map<String, String> identity() {
    Map<String, String> identity = new TreeMap<>();
    options.forEach((option, value) ->
        identity.put(
            option,
            value instanceof Number
                ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
                : value.toString()));
    identity.keySet().removeAll(SAMPLING);
    identity.remove(NAME);
    return identity;
  }

  Point without(Set<String> names) {
    SequencedMap<String, Object> rest = new LinkedHashMap<>(options);
    rest.keySet().removeAll(names);
    return new Point(rest);
  }

  Sampling sampling() {
    return Sampling.read(Arguments.of(options));
  }

  /** This point with at least the fixed number of instances that an earlier one was asked for. */
  Point after(Point earlier) {
    SequencedMap<String, Object> wider = new LinkedHashMap<>(options);
    if (earlier.options.get("instances") instanceof Integer before) {
      wider.computeIfPresent(
          "instances", (_, count) -> Math.max(before, ((Number) count).intValue()));
    }
    return new Point(wider);
  }

  /** As in {@code seed 1, not 2}: where this differs from the nearest of some others. */
  String difference(Iterable<Point> others) {
    Map<String, String> own = identity();
    List<String> fewest = null;
    for (Point other : others) {
      Map<String, String> theirs = other.identity();
      TreeSet<String> keys = new TreeSet<>(own.keySet());
      keys.addAll(theirs.keySet());
      List<String> differences =
          keys.stream()
              .filter(key -> !Objects.equals(own.get(key), theirs.get(key)))
              .map(key ->
                  key
                      + " "
                      + own.getOrDefault(key, "unset")
                      + ", not "
                      + theirs.getOrDefault(key, "unset"))
              .toList();
      fewest = fewest == null || differences.size() < fewest.size() ? differences : fewest;
    }
    return fewest == null ? "" : String.join("; ", fewest);
  }
}
