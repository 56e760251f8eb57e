package percap.io.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import percap.capacity.Capacity;
import percap.capacity.Method;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.study.Outcome;
import percap.internal.study.Task;
import percap.internal.work.Memory;
import percap.io.BadFile;
import percap.study.Sampling;

/** What one or more run folders of the same experiments hold. Reading takes no lock. */
public final class StoredRun {
  private static final String COMMAND = "capacity";

  /** What a record takes in memory, over its length in the file. */
  private static final int MEMORY_PER_BYTE = 8;

  private final List<Point> points = new ArrayList<>();
  private final Map<Map<String, String>, Integer> places = new HashMap<>();
  private final Map<Task, Outcome> outcomes = new LinkedHashMap<>();
  private final Repeats repeats = new Repeats();
  private final Map<Path, Sampling> samplings = new LinkedHashMap<>();

  private final List<Object> runs = new ArrayList<>();

  private StoredRun() {}

  /**
   * Reads the folders. An instance that several of them have counts once.
   *
   * @throws BadFile if they hold different experiments, or contradict each other
   */
  public static StoredRun of(List<Path> folders) throws IOException {
    long bytes = 0;
    for (Path folder : folders) {
      bytes += MEMORY_PER_BYTE * folder.resolve(Records.FILE).toFile().length();
    }
    if (bytes > Memory.budget()) {
      throw new BadFile(
          "these folders' records need about %s, but %s are available; merge them with more memory"
              .formatted(Memory.show(bytes), Memory.show(Memory.budget())));
    }
    StoredRun run = new StoredRun();
    for (Path folder : folders) {
      run.add(folder, folders.getFirst());
    }
    return run;
  }

  /** The whole experiments, each with the most instances that were asked for or are there. */
  public List<Capacity> experiments() {
    List<Capacity> experiments = new ArrayList<>();
    for (Point point : points) {
      Capacity experiment = whole(point);
      int count = experiment.sampling().most();
      while (outcomes.containsKey(new Task(experiments.size(), count, 0))) {
        experiment = experiment.instances(++count);
      }
      experiments.add(experiment);
    }
    return experiments;
  }

  /**
   * The outcomes that an estimate may use, as {@link Prefixes} chooses them. Each names its
   * experiment's place in {@link #experiments}.
   */
  public List<Outcome> usableOutcomes() {
    Map<List<Integer>, BitSet> rounds = new HashMap<>();
    for (Task task : outcomes.keySet()) {
      rounds.computeIfAbsent(round(task), _ -> new BitSet()).set(task.instance());
    }
    rounds.replaceAll((_, finished) -> Prefixes.of(finished, samplings.values()));
    return outcomes.values().stream()
        .filter(it -> requireNonNull(rounds.get(round(it.task()))).get(it.task().instance()))
        .toList();
  }

  /** The number of tasks that have a record. */
  public int size() {
    return outcomes.size();
  }

  /** Whether no folder has a record of the task. */
  public boolean lacks(Task task) {
    return !outcomes.containsKey(task);
  }

  /** Which instances each folder was to hold. */
  public Map<Path, Sampling> samplings() {
    return Collections.unmodifiableMap(samplings);
  }

  /** Adds all of it to a run folder, new or used, of these experiments. */
  public void saveIn(Path folder, List<Capacity> asked) throws IOException {
    try (RunFolder opened =
        RunFolder.open(
            folder,
            COMMAND,
            asked.stream().map(it -> new Point(it.describe())).toList(),
            runs,
            _ -> false,
            this::add)) {
      opened.append(List.copyOf(outcomes.values()));
    }
  }

  private void add(Path folder, Path first) throws IOException {
    Path described = folder.resolve(RunDescription.FILE);
    if (!Files.isRegularFile(described)) {
      throw new BadFile(
          folder,
          Files.exists(folder)
              ? "is not a run folder: it has no " + RunDescription.FILE
              : "does not exist");
    }
    RunDescription description = RunDescription.read(described, COMMAND);
    try {
      description.points().values().forEach(StoredRun::whole);
    } catch (BadParameter e) {
      throw new BadFile(described, "is damaged: in a point, " + e.getMessage());
    }
    if (!samplings.isEmpty()) {
      requireSame(folder, description.points().values(), first, points);
      requireSame(first, points, folder, description.points().values());
    }
    Map<Integer, Integer> placeOf = new HashMap<>();
    description.points().forEach((number, experiment) -> placeOf.put(number, place(experiment)));
    samplings.put(folder, description.points().firstEntry().getValue().sampling());
    runs.addAll(description.runs());
    Path file = folder.resolve(Records.FILE);
    if (Files.exists(file)) {
      if (!Files.isRegularFile(file)) {
        throw new BadFile(file, "is not an ordinary file");
      }
      try (InputStream in = Files.newInputStream(file)) {
        read(file, in, description, it -> add(it.at(placeOf.getOrDefault(it.task().point(), 0))));
      }
    }
  }

  private static List<Integer> round(Task task) {
    return List.of(task.point(), task.count());
  }

  private int place(Point point) {
    int place = places.computeIfAbsent(point.identity(), _ -> points.size());
    if (place == points.size()) {
      points.add(point);
    }
    points.set(place, point.after(points.get(place)));
    return place;
  }

  /** The experiment with the instances of all its shards. No default stands in for a lost value. */
  private static Capacity whole(Point point) {
    Arguments given = Arguments.of(point.options()).without(List.of("shard"));
    Capacity experiment = Capacity.read(given);
    experiment.describe().keySet().forEach(given::text);
    if (experiment.method() instanceof Method.Certified) {
      given.text("resolution");
    }
    return experiment;
  }

  private void add(Outcome outcome) {
    Outcome earlier = outcomes.putIfAbsent(outcome.task(), outcome);
    if (earlier != null) {
      repeats.add(earlier);
      repeats.add(outcome);
    }
  }

  private static void requireSame(
      Path folder, Collection<Point> held, Path other, Collection<Point> otherHeld) {
    Set<Map<String, String>> known = otherHeld.stream().map(Point::identity).collect(toSet());
    for (Point point : held) {
      if (!known.contains(point.identity())) {
        throw new BadFile(
            folder,
            "holds another experiment than %s, with %s in the nearest point; merge only the folders of one command"
                .formatted(other, point.difference(otherHeld)));
      }
    }
  }

  /** Reads a file of records, each of which must belong to a point of the description. */
  static Records.Tail read(
      Path file, InputStream in, RunDescription description, Consumer<Outcome> outcomes)
      throws IOException {
    if (description.points().isEmpty()) {
      return new Records.Tail(true, false);
    }
    return Records.of(description.command(), description.points().firstEntry().getValue())
        .read(
            file,
            new BufferedReader(new InputStreamReader(in, UTF_8)),
            outcome -> {
              if (!description.points().containsKey(outcome.task().point())) {
                throw new IllegalArgumentException(
                    "is of point %d, which %s lacks"
                        .formatted(outcome.task().point(), RunDescription.FILE));
              }
              outcomes.accept(outcome);
            });
  }
}
