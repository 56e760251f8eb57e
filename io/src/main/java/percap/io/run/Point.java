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

  /** The other identities under which a folder may hold this point. */
  List<Map<String, String>> storedIdentities() {
    // Release 0.3.0 left per-class to the checksum.
    return List.of(without(Set.of(Options.PER_CLASS.name())).identity());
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
