package percap.internal.projection;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import percap.internal.handles.Handles;
import percap.internal.packing.Duplicates;
import percap.patterns.Samples;

/** Finds equal rows of different classes, such as silent trials, which no plane can part. */
final class Twins {
  private static final int MOST_NAMED = 12;

  private Twins() {}

  /** {@code numbers} gives each row's number in the caller's data, from 0. */
  static Optional<String> note(Samples samples, int[] classOf, int[] numbers) {
    Duplicates equal = Duplicates.amongRows(Handles.open(samples));
    Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
    for (int i = 0; i < classOf.length; i++) {
      groups.computeIfAbsent(equal.first(i), _ -> new ArrayList<>()).add(i);
    }
    List<List<Integer>> mixed =
        groups.values().stream()
            .filter(rows -> rows.stream().anyMatch(i -> classOf[i] != classOf[rows.getFirst()]))
            .toList();
    if (mixed.isEmpty()) {
      return Optional.empty();
    }
    List<Integer> first = mixed.getFirst();
    return Optional.of(
        "rows %s%s (counted from 1) are equal but belong to different classes%s; a trial that parts their classes is censored, so leave such rows out"
            .formatted(
                first.stream()
                    .limit(MOST_NAMED)
                    .map(i -> String.valueOf(numbers[i] + 1))
                    .collect(Collectors.joining(", ")),
                first.size() > MOST_NAMED ? " and " + (first.size() - MOST_NAMED) + " more" : "",
                mixed.size() > 1 ? "; there are " + mixed.size() + " such groups" : ""));
  }
}
