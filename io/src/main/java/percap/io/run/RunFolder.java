package percap.io.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import percap.internal.study.Outcome;
import percap.internal.study.Study;
import percap.internal.study.Task;
import percap.io.AtomicFile;
import percap.io.BadFile;
import percap.study.Sampling;

/**
 * A run folder that is open for writing. Records are only ever appended, and the description is
 * replaced in one step, so the folder is whole whenever the process dies.
 */
public final class RunFolder implements AutoCloseable {
  private final Path folder;
  private final RecordFile file;

  /** For each of the caller's experiments, its number in the folder. */
  private final List<Integer> numbers = new ArrayList<>();

  /** The instances that have a record, by the point's number and the count. */
  private final Map<List<Integer>, BitSet> recorded = new HashMap<>();

  private RunFolder(Path folder) throws IOException {
    this.folder = folder;
    file = new RecordFile(folder);
  }

  /**
   * Opens a folder, new or used, for a command's experiments.
   *
   * @param stored gets each outcome that is there, with its experiment's place in the list, unless
   *     it is {@link Study#isStale stale}. A stale record counts as missing.
   * @throws BadFile if the folder is in use or damaged, or holds any other experiment
   */
  public static RunFolder open(
      Path folder, String command, List<? extends Study<?>> studies, Consumer<Outcome> stored)
      throws IOException {
    List<Point> points = studies.stream().map(it -> new Point(it.describe())).toList();
    Predicate<Outcome> stale = it -> studies.get(it.task().point()).isStale(it);
    return open(folder, command, points, List.of(), stale, stored);
  }

  /** As above, for records that these other runs have solved. */
  static RunFolder open(
      Path folder,
      String command,
      List<Point> experiments,
      List<Object> runs,
      Predicate<Outcome> stale,
      Consumer<Outcome> stored)
      throws IOException {
    // This refuses a folder of other files before anything is added to it.
    description(folder, command);
    RunFolder opened = new RunFolder(folder);
    try {
      opened.load(command, experiments, runs, stale, stored);
      return opened;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  /** Adds those outcomes that are not there yet, and waits for the disk to have them. */
  public void append(List<Outcome> outcomes) {
    StringBuilder lines = new StringBuilder();
    for (Outcome outcome : outcomes) {
      int number = numbers.get(outcome.task().point());
      if (isNew(number, outcome)) {
        Records.append(outcome, number, lines);
      }
    }
    try {
      file.append(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** What a folder holds so far. */
  private static RunDescription description(Path folder, String command) throws IOException {
    Path described = folder.resolve(RunDescription.FILE);
    Path records = folder.resolve(Records.FILE);
    // A first writer makes the description before any record, so they are looked at the other way.
    boolean hasRecords = records.toFile().length() > 0;
    AtomicFile.writableTarget(described);
    if (Files.exists(described)) {
      return RunDescription.read(described, command);
    }
    if (hasRecords) {
      throw new BadFile(records, "has no " + RunDescription.FILE + " beside it; use another --out");
    }
    return new RunDescription(command, new LinkedHashMap<>(), List.of());
  }

  private void load(
      String command,
      List<Point> experiments,
      List<Object> runs,
      Predicate<Outcome> stale,
      Consumer<Outcome> stored)
      throws IOException {
    RunDescription before = description(folder, command);
    RunDescription after = extend(before, experiments);
    Map<Integer, List<Integer>> places = new HashMap<>();
    for (int place = 0; place < numbers.size(); place++) {
      places.computeIfAbsent(numbers.get(place), _ -> new ArrayList<>()).add(place);
    }
    Function<Outcome, List<Outcome>> placed =
        outcome ->
            places.getOrDefault(outcome.task().point(), List.of()).stream()
                .map(outcome::at)
                .toList();
    Predicate<Outcome> current = outcome -> placed.apply(outcome).stream().noneMatch(stale);
    Set<Task> repeated = new HashSet<>();
    Records.Tail tail =
        StoredRun.read(
            file.path,
            file.stream(),
            before,
            outcome -> {
              if (current.test(outcome)) {
                if (!isNew(outcome.task().point(), outcome)) {
                  repeated.add(outcome.task());
                }
                placed.apply(outcome).forEach(stored);
              }
            });
    if (!repeated.isEmpty()) {
      requireAgreement(before, it -> repeated.contains(it.task()) && current.test(it));
    }
    Path described = folder.resolve(RunDescription.FILE);
    file.requireLease();
    try {
      AtomicFile.removeLeftovers(described);
      after.write(described, runs);
    } catch (IOException e) {
      throw RecordFile.unwritable(described, e);
    }
    file.mend(tail, Records.of(command, experiments.getFirst()).header);
  }

  /** Reads the records once more, so that only those of repeated tasks need be kept in memory. */
  private void requireAgreement(RunDescription description, Predicate<Outcome> repeated)
      throws IOException {
    Repeats repeats = new Repeats();
    StoredRun.read(
        file.path,
        file.stream(),
        description,
        outcome -> {
          if (repeated.test(outcome)) {
            repeats.add(outcome);
          }
        });
  }

  /**
   * Numbers the experiments. Those in the folder keep their numbers, and must all be among them.
   */
  private RunDescription extend(RunDescription before, List<Point> experiments) {
    Map<Map<String, String>, Integer> known = new HashMap<>();
    before.points().forEach((number, experiment) -> known.put(experiment.identity(), number));
    int next = before.points().keySet().stream().mapToInt(number -> number + 1).max().orElse(0);
    SequencedMap<Integer, Point> points = new LinkedHashMap<>();
    for (Point experiment : experiments) {
      Integer number = known.get(experiment.identity());
      if (number == null) {
        number = next++;
        known.put(experiment.identity(), number);
      }
      numbers.add(number);
      points.put(number, experiment);
    }
    before
        .points()
        .forEach((number, earlier) -> {
          Point later = points.get(number);
          if (later == null) {
            throw new BadFile(
                folder,
                "holds another experiment, with %s; repeat its options, or use another --out"
                    .formatted(earlier.difference(experiments)));
          }
          requireSameShard(earlier.sampling(), later.sampling());
          points.put(number, later.after(earlier));
        });
    return new RunDescription(before.command(), points, before.runs());
  }

  private void requireSameShard(Sampling earlier, Sampling later) {
    if (!part(earlier).equals(part(later))) {
      throw new BadFile(
          folder,
          "holds %s, not %s; give each its own --out".formatted(part(earlier), part(later)));
    }
  }

  private static String part(Sampling sampling) {
    return sampling instanceof Sampling.Shard ? "shard " + sampling : "a whole run";
  }

  private boolean isNew(int number, Outcome outcome) {
    BitSet instances =
        recorded.computeIfAbsent(List.of(number, outcome.task().count()), _ -> new BitSet());
    boolean isNew = !instances.get(outcome.task().instance());
    instances.set(outcome.task().instance());
    return isNew;
  }
}
