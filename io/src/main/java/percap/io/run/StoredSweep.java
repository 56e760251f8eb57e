package percap.io.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Options;
import percap.internal.study.Study;
import percap.io.BadFile;

/**
 * The points that some run folders of one command hold, as their descriptions tell. The folders may
 * be shards of the same points, hold different points of one sweep, or both.
 */
public final class StoredSweep {
  private final SequencedMap<Path, RunDescription> folders = new LinkedHashMap<>();
  private final SequencedMap<Map<String, String>, Point> points = new LinkedHashMap<>();

  /** Reads each folder's description, and none of its records. */
  public StoredSweep(List<Path> paths) throws IOException {
    for (Path folder : paths) {
      Path described = folder.resolve(RunDescription.FILE);
      if (!Files.isRegularFile(described)) {
        throw new BadFile(
            folder,
            Files.exists(folder)
                ? "is not a run folder: it has no " + RunDescription.FILE
                : "does not exist");
      }
      RunDescription description = RunDescription.read(described);
      folders.put(folder, description);
      if (!description.command().equals(command())) {
        throw new BadFile(
            folder,
            BadFile.printable(
                "is of a run of %s, but %s is of %s"
                    .formatted(description.command(), paths.getFirst(), command())));
      }
    }
    Set<Map<String, String>> adaptive =
        folders.values().stream()
            .flatMap(it -> it.points().values().stream())
            .filter(Point::isAdaptive)
            .map(Point::family)
            .collect(Collectors.toSet());
    for (RunDescription description : folders.values()) {
      description
          .points()
          .replaceAll((_, point) -> adaptive.contains(point.family()) ? point.asAdaptive() : point);
      description
          .points()
          .values()
          .forEach(point ->
              points.merge(point.identity(), point, (earlier, later) -> later.after(earlier)));
    }
  }

  public String command() {
    return folders.firstEntry().getValue().command();
  }

  /** Orders the points, unless some folder holds them all and so gives their order itself. */
  public void order(Comparator<Arguments> order) {
    List<Point> ordered =
        folders.values().stream()
            .map(it -> List.copyOf(it.points().values()))
            .filter(held -> held.size() == points.size())
            .findFirst()
            .orElseGet(() ->
                points.values().stream()
                    .sorted(Comparator.comparing(StoredSweep::whole, order))
                    .toList());
    for (Point point : ordered) {
      Map<String, String> identity = point.identity();
      points.putLast(identity, Objects.requireNonNull(points.get(identity)));
    }
  }

  /** Each point once, as a whole run with the most instances that any folder was asked for. */
  public List<Arguments> points() {
    return points.values().stream().map(StoredSweep::whole).toList();
  }

  /**
   * The study of each point. The points must be of one sweep, and each must be described in full.
   *
   * @param varying the options in which the points of one command may differ
   * @param read makes the study of a point
   */
  public <S extends Study<?>> List<S> studies(Set<String> varying, Function<Arguments, S> read) {
    Set<String> free = new HashSet<>(varying);
    free.add(Point.COPY);
    Map.Entry<Path, RunDescription> first = folders.firstEntry();
    List<Point> reference =
        List.of(first.getValue().points().firstEntry().getValue().without(free));
    Map<Map<String, String>, S> studies = new HashMap<>();
    folders.forEach((folder, description) -> {
      for (Point point : description.points().values()) {
        studies.computeIfAbsent(
            point.identity(),
            identity -> study(folder, Objects.requireNonNull(points.get(identity)), read));
        String difference = point.without(free).difference(reference);
        if (!difference.isEmpty()) {
          throw new BadFile(
              folder,
              "holds another experiment than %s, with %s; merge only the folders of one sweep"
                  .formatted(first.getKey(), difference));
        }
      }
    });
    requireDistinct(studies);
    return points.keySet().stream()
        .map(identity -> Objects.requireNonNull(studies.get(identity)))
        .toList();
  }

  /** The place of each point in {@link #points}. */
  Map<Map<String, String>, Integer> places() {
    Map<Map<String, String>, Integer> places = new HashMap<>();
    points.keySet().forEach(identity -> places.put(identity, places.size()));
    return places;
  }

  Map<Path, RunDescription> folders() {
    return folders;
  }

  /** Points whose results would show the same parameters differ only in their data. */
  private void requireDistinct(Map<Map<String, String>, ? extends Study<?>> studies) {
    Map<Map<String, String>, Map.Entry<Path, Point>> shown = new HashMap<>();
    folders.forEach((folder, description) -> {
      for (Point point : description.points().values()) {
        SequencedMap<String, Object> parameters =
            Objects.requireNonNull(studies.get(point.identity())).parameters();
        Map<String, String> key = new Point(parameters).identity();
        key.put("name", String.valueOf(parameters.get("name")));
        Map.Entry<Path, Point> earlier = shown.putIfAbsent(key, Map.entry(folder, point));
        if (earlier != null
            && !Objects.equals(
                earlier.getValue().options().get("checksum"), point.options().get("checksum"))) {
          throw new BadFile(
              folder,
              "holds other data than %s, or the same files in another order; to pool instances, give all of their files, in one order, to each shard"
                  .formatted(earlier.getKey()));
        }
      }
    });
  }

  /** No default stands in for a value that was lost. */
  private static <S extends Study<?>> S study(
      Path folder, Point point, Function<Arguments, S> read) {
    try {
      Arguments given = whole(point);
      S study = read.apply(given);
      study.describe().keySet().forEach(given::text);
      return study;
    } catch (BadParameter e) {
      throw new BadFile(
          folder.resolve(RunDescription.FILE), "is damaged: in a point, " + e.getMessage());
    }
  }

  private static Arguments whole(Point point) {
    return Arguments.of(point.options()).without(List.of(Options.SHARD.name()));
  }
}
