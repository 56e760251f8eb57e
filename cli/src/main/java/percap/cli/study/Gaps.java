package percap.cli.study;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import percap.internal.study.Task;
import percap.study.Sampling;
import percap.study.Sampling.Shard;

/**
 * What a set of run folders lacks: shards that none of them is, and folders that are unfinished.
 */
final class Gaps {
  private static final int MOST_NAMED = 200;

  private final Map<Path, Sampling> folders;

  /** The finest division into shards that any folder has. */
  private final int shards;

  private final NavigableSet<Integer> missing = new TreeSet<>();
  private final NavigableSet<Path> unfinished = new TreeSet<>();

  Gaps(Map<Path, Sampling> folders, List<Task> wanted) {
    this.folders = folders;
    shards =
        folders.values().stream()
            .mapToInt(sampling -> sampling instanceof Shard shard ? shard.shards() : 1)
            .max()
            .orElseThrow();
    for (Task task : wanted) {
      owner(task.instance())
          .ifPresentOrElse(unfinished::add, () -> missing.add(task.instance() % shards));
    }
  }

  boolean isEmpty() {
    return missing.isEmpty() && unfinished.isEmpty();
  }

  private Optional<Path> owner(int instance) {
    for (Map.Entry<Path, Sampling> folder : folders.entrySet()) {
      if (!(folder.getValue() instanceof Shard it) || instance % it.shards() == it.index()) {
        return Optional.of(folder.getKey());
      }
    }
    return Optional.empty();
  }

  /** As in {@code shards 1/4, 3/4 are missing, and runs/2 (shard 2/4) is unfinished}. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    if (!missing.isEmpty()) {
      List<String> names = missing.stream().map(index -> index + "/" + shards).toList();
      parts.add((names.size() == 1 ? "shard " : "shards ") + subject(names) + " missing");
    }
    if (!unfinished.isEmpty()) {
      List<String> names =
          unfinished.stream()
              .map(path ->
                  path + (folders.get(path) instanceof Shard it ? " (shard " + it + ")" : ""))
              .toList();
      parts.add(subject(names) + " unfinished");
    }
    return String.join(", and ", parts);
  }

  private static String subject(List<String> names) {
    return names.stream().limit(MOST_NAMED).collect(joining(", "))
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "")
        + (names.size() == 1 ? " is" : " are");
  }
}
