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
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.study.Study;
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
  private final List<? extends Study<?>> studies;

  /** The earlier runs whose records are being brought here. */
  private final List<Object> runs;

  /** For each study, its number in the folder. */
  private final List<Integer> numbers = new ArrayList<>();

  /** The instances that have a record, by the point's number and the count. */
  private final Map<List<Integer>, BitSet> recorded = new HashMap<>();

  private RunDescription description;
  private Header header;

  /** How many of the studies' facts are on the disk. */
  private long savedFacts;

  private RunFolder(
      Path folder, String command, List<? extends Study<?>> studies, List<Object> runs)
      throws IOException {
    this.folder = folder;
    this.studies = studies;
    this.runs = runs;
    // This refuses a folder of other files before anything is added to it.
    description = description(folder, command);
    header = Header.of(studies.getFirst().readings());
    file = new RecordFile(folder);
  }

  /**
   * Opens a folder, new or used, for a command's studies, and gives them the facts that it holds.
   *
   * @param stored gets each outcome that is there, with its study's place in the list, unless it is
   *     {@link Study#isStale stale}. A stale record counts as missing.
   * @throws BadFile if the folder is in use or damaged, or holds any other experiment
   */
  public static RunFolder open(
      Path folder, String command, List<? extends Study<?>> studies, Consumer<Outcome> stored)
      throws IOException {
    return open(folder, command, studies, List.of(), stored);
  }

  /** As above, for records that these other runs have solved. */
  static RunFolder open(
      Path folder,
      String command,
      List<? extends Study<?>> studies,
      List<Object> runs,
      Consumer<Outcome> stored)
      throws IOException {
    RunFolder opened = new RunFolder(folder, command, studies, runs);
    try {
      opened.load(stored);
      return opened;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  /** Adds those outcomes and facts that are not there yet, and waits for the disk to have them. */
  public void append(List<Outcome> outcomes) {
    StringBuilder lines = new StringBuilder();
    for (Outcome outcome : outcomes) {
      int number = numbers.get(outcome.task().point());
      if (isNew(number, outcome)) {
        header.append(outcome, number, lines);
      }
    }
    try {
      if (countFacts() > savedFacts) {
        describe();
      }
      file.append(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lets a task that has a record take a better one too. */
  void reopen(Task task) {
    recorded
        .getOrDefault(List.of(numbers.get(task.point()), task.count()), new BitSet())
        .clear(task.instance());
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
      RunDescription stored = RunDescription.read(described);
      if (!stored.command().equals(command)) {
        throw new BadFile(
            described,
            "is of a run of %s, not of %s".formatted(BadFile.printable(stored.command()), command));
      }
      return stored;
    }
    if (hasRecords) {
      throw new BadFile(records, "has no " + RunDescription.FILE + " beside it; use another `out`");
    }
    return new RunDescription(command, new LinkedHashMap<>(), Map.of(), List.of());
  }

  private void load(Consumer<Outcome> stored) throws IOException {
    RunDescription before = description(folder, description.command());
    description = extend(before, Point.of(studies));
    Map<Integer, List<Integer>> places = new HashMap<>();
    for (int place = 0; place < numbers.size(); place++) {
      places.computeIfAbsent(numbers.get(place), _ -> new ArrayList<>()).add(place);
      before.recall(numbers.get(place), studies.get(place));
    }
    IntFunction<List<Integer>> placesOf = number -> Objects.requireNonNull(places.get(number));
    IntFunction<Study<?>> studyOf = number -> studies.get(placesOf.apply(number).getFirst());
    Predicate<Outcome> current = it -> !studyOf.apply(it.task().point()).isStale(it);
    Records records = new Records(file.path, studies.getFirst(), before.points().keySet());
    Set<Task> repeated = new HashSet<>();
    Records.Tail tail =
        records.read(
            file.stream(),
            outcome -> {
              int number = outcome.task().point();
              if (current.test(outcome)) {
                if (!isNew(number, outcome)) {
                  repeated.add(outcome.task());
                }
                placesOf.apply(number).forEach(place -> stored.accept(outcome.at(place)));
              }
            });
    if (!repeated.isEmpty()) {
      // A second reading means that only the records of repeated tasks need be kept in memory.
      Repeats repeats = new Repeats(studyOf);
      records.read(
          file.stream(),
          outcome -> {
            if (repeated.contains(outcome.task()) && current.test(outcome)) {
              repeats.add(outcome);
            }
          });
    }
    AtomicFile.removeLeftovers(folder.resolve(RunDescription.FILE));
    describe();
    if (tail.isNarrow()) {
      header = tail.widest();
      file.rewrite(out -> records.widen(file.stream(), tail.widest(), out));
    } else {
      header = tail.header();
      file.mend(tail);
    }
  }

  /** Writes the description, with the facts that the studies have now. */
  private void describe() throws IOException {
    long count = countFacts();
    Map<Integer, Map<String, String>> facts = new TreeMap<>();
    for (int place = 0; place < numbers.size(); place++) {
      if (studies.get(place).facts().size() > 0) {
        facts
            .computeIfAbsent(numbers.get(place), _ -> new TreeMap<>())
            .putAll(studies.get(place).facts().all());
      }
    }
    Path described = folder.resolve(RunDescription.FILE);
    file.requireLease();
    try {
      new RunDescription(description.command(), description.points(), facts, description.runs())
          .write(described, runs);
    } catch (IOException e) {
      throw RecordFile.unwritable(described, e);
    }
    savedFacts = count;
  }

  private long countFacts() {
    return studies.stream().mapToLong(study -> study.facts().size()).sum();
  }

  /**
   * Numbers the experiments. Those in the folder keep their numbers, and must all be among them.
   */
  private RunDescription extend(RunDescription before, List<Point> experiments) {
    Map<Map<String, String>, Integer> known = new HashMap<>();
    before.points().forEach((number, experiment) -> known.put(experiment.identity(), number));
    int next = before.points().keySet().stream().mapToInt(number -> number + 1).max().orElse(0);
    SequencedMap<Integer, Point> points = new LinkedHashMap<>();
    Set<Map<String, String>> asked =
        experiments.stream().map(Point::identity).collect(Collectors.toSet());
    Map<Map<String, String>, Point> unclaimed = new HashMap<>();
    before.points().values().stream()
        .filter(it -> !asked.contains(it.identity()))
        .forEach(it -> unclaimed.put(it.family(), it));
    for (Point experiment : experiments) {
      Integer number = known.get(experiment.identity());
      Point earlier = unclaimed.get(experiment.family());
      if (number == null && earlier != null && experiment.continues(earlier)) {
        number = known.remove(earlier.identity());
      }
      number = number == null ? next++ : number;
      known.put(experiment.identity(), number);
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
                "holds another experiment, with %s; repeat its options, or use another `out`"
                    .formatted(earlier.difference(experiments)));
          }
          requireSameShard(earlier.sampling(), later.sampling());
          points.put(number, later.after(earlier));
        });
    return new RunDescription(before.command(), points, before.facts(), before.runs());
  }

  private void requireSameShard(Sampling earlier, Sampling later) {
    if (!part(earlier).equals(part(later))) {
      throw new BadFile(
          folder,
          "holds %s, not %s; give each its own `out`".formatted(part(earlier), part(later)));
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
