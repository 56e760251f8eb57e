package percap.cli.study;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import percap.cli.options.Sweep;
import percap.ensemble.Arguments;
import percap.internal.records.Task;
import percap.io.BadFile;
import percap.io.run.StoredRun;
import percap.study.Sampling;
import percap.study.Sampling.Shard;

/**
 * What a set of run folders lacks: shards that none of them is, and folders that are unfinished.
 */
final class Gaps {
  private static final int MOST_NAMED = 200;

  /** A shard that no folder is, of the finest division into shards that its point has. */
  private record Missing(int index, int shards) {}

  private final Sweep sweep;

  /** The points that lack each shard. */
  private final Map<Missing, NavigableSet<Integer>> missing =
      new TreeMap<>(Comparator.comparingInt(Missing::shards).thenComparingInt(Missing::index));

  private final Map<Path, Sampling> unfinished = new TreeMap<>();

  private boolean unrefined;

  Gaps(StoredRun run, Sweep sweep, List<Task> wanted) {
    this.sweep = sweep;
    for (Task task : wanted) {
      if (run.isRefinement(task)) {
        unrefined = true;
      } else if (run.lacks(task)) {
        add(task, run.samplings(task.point()));
      }
    }
  }

  boolean isEmpty() {
    return missing.isEmpty() && unfinished.isEmpty();
  }

  /** Whether an adaptive estimate needs narrower brackets than the folders have. */
  boolean needsRefinement() {
    return unrefined;
  }

  private void add(Task task, Map<Path, Sampling> folders) {
    int shards = 1;
    for (Map.Entry<Path, Sampling> folder : folders.entrySet()) {
      if (!(folder.getValue() instanceof Shard it) || task.instance() % it.shards() == it.index()) {
        unfinished.put(folder.getKey(), folder.getValue());
        return;
      }
      shards = Math.max(shards, it.shards());
    }
    missing
        .computeIfAbsent(new Missing(task.instance() % shards, shards), _ -> new TreeSet<>())
        .add(task.point());
  }

  /** As in {@code shards 1/4, 3/4 are missing, and runs/2 (shard 2/4) is unfinished}. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    if (!missing.isEmpty()) {
      List<String> names = new ArrayList<>();
      missing.forEach(
          (shard, points) -> names.add(shard.index + "/" + shard.shards + where(points)));
      parts.add((names.size() == 1 ? "shard " : "shards ") + subject(names) + " missing");
    }
    if (!unfinished.isEmpty()) {
      List<String> names = new ArrayList<>();
      unfinished.forEach((path, sampling) ->
          names.add(path + (sampling instanceof Shard it ? " (shard " + it + ")" : "")));
      parts.add(subject(names) + " unfinished");
    }
    if (unrefined) {
      parts.add(
          "some brackets are too wide for this estimate; to narrow them, merge with `out` and run the first command on that folder, without `shard`");
    }
    return String.join(", and ", parts);
  }

  private String where(NavigableSet<Integer> points) {
    if (points.size() == sweep.points().size()) {
      return "";
    }
    Arguments first = sweep.points().get(points.first());
    List<String> options = first.has("name") ? List.of("name") : List.of();
    String label =
        Stream.concat(options.stream(), sweep.varied().stream().filter(first::has))
            .map(option -> option + " " + BadFile.printable(first.text(option)))
            .collect(joining(", "));
    return " (at "
        + label
        + (points.size() > 1 ? " and " + (points.size() - 1) + " more" : "")
        + ")";
  }

  private static String subject(List<String> names) {
    return names.stream().limit(MOST_NAMED).collect(joining(", "))
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "")
        + (names.size() == 1 ? " is" : " are");
  }
}
