package percap.io.run;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import percap.internal.options.Budget;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.study.Study;
import percap.internal.work.Memory;
import percap.io.BadFile;
import percap.study.Sampling;

/** The records of a {@link StoredSweep}. Reading takes no lock. */
public final class StoredRun {
  /** What a record takes in memory, over its length in the file. */
  private static final int MEMORY_PER_BYTE = 16;

  private final StoredSweep sweep;
  private final List<? extends Study<?>> studies;
  private final Map<Task, Outcome> outcomes = new LinkedHashMap<>();
  private final Repeats repeats;
  private final List<Object> runs = new ArrayList<>();

  /** For each point, the folders that hold it, with the instances that each was to take. */
  private final List<Map<Path, Sampling>> samplings = new ArrayList<>();

  /**
   * Reads the records, and gives the studies their facts. An instance that several folders have
   * counts once, and a stale record not at all.
   *
   * @param studies one for each of the sweep's points
   * @throws BadFile if records contradict each other
   */
  public StoredRun(StoredSweep sweep, List<? extends Study<?>> studies) throws IOException {
    this.sweep = sweep;
    this.studies = studies;
    repeats = new Repeats(studies::get);
    long bytes = 0;
    for (Path folder : sweep.folders().keySet()) {
      bytes += MEMORY_PER_BYTE * folder.resolve(Records.FILE).toFile().length();
    }
    Budget.requireMemory(
        "data", "in these folders need", bytes, Memory.budget(), () -> "fewer points at a time");
    Map<Map<String, String>, Integer> places = sweep.places();
    studies.forEach(_ -> samplings.add(new LinkedHashMap<>()));
    for (Map.Entry<Path, RunDescription> folder : sweep.folders().entrySet()) {
      read(folder.getKey(), folder.getValue(), places);
    }
  }

  /** The number of a point's instances, from the first, that were asked for or are there. */
  public int instances(int point, int asked) {
    int count = asked;
    while (outcomes.containsKey(new Task(point, count, 0))) {
      count++;
    }
    return count;
  }

  /** The outcomes that an estimate may use, as {@link Prefixes} chooses them. */
  public List<Outcome> usableOutcomes() {
    Map<List<Integer>, BitSet> rounds = new HashMap<>();
    for (Task task : outcomes.keySet()) {
      rounds.computeIfAbsent(round(task), _ -> new BitSet()).set(task.instance());
    }
    rounds.replaceAll(
        (round, finished) -> Prefixes.of(finished, samplings.get(round.getFirst()).values()));
    return outcomes.values().stream()
        .filter(it ->
            isRefinement(it.task())
                || Objects.requireNonNull(rounds.get(round(it.task()))).get(it.task().instance()))
        .toList();
  }

  /** The number of tasks that have a record. */
  public int size() {
    return outcomes.size();
  }

  public boolean isRefinement(Task task) {
    return studies.get(task.point()).isRefinement(task);
  }

  /** Whether no folder has a record of the task. */
  public boolean lacks(Task task) {
    return !outcomes.containsKey(task.key());
  }

  /** The folders that hold a point, with the instances that each was to take. */
  public Map<Path, Sampling> samplings(int point) {
    return Collections.unmodifiableMap(samplings.get(point));
  }

  /** Adds all of it to a run folder, new or used, of the same points with any sampling. */
  public void saveIn(Path folder, List<? extends Study<?>> asked) throws IOException {
    Map<Task, Outcome> there = new HashMap<>();
    Consumer<Outcome> take =
        outcome -> {
          add(outcome);
          there.put(outcome.task(), outcome);
        };
    try (RunFolder opened = RunFolder.open(folder, sweep.command(), asked, runs, take)) {
      there.forEach((task, earlier) -> {
        if (studies.get(task.point()).improves(outcomes.getOrDefault(task, earlier), earlier)) {
          opened.reopen(task);
        }
      });
      opened.append(List.copyOf(outcomes.values()));
    }
  }

  private void read(
      Path folder, RunDescription description, Map<Map<String, String>, Integer> places)
      throws IOException {
    Map<Integer, Integer> placeOf = new HashMap<>();
    description
        .points()
        .forEach((number, point) -> {
          int place = Objects.requireNonNull(places.get(point.identity()));
          placeOf.put(number, place);
          samplings.get(place).put(folder, point.sampling());
          description.recall(number, studies.get(place));
        });
    runs.addAll(description.runs());
    Path file = folder.resolve(Records.FILE);
    if (Files.exists(file)) {
      if (!Files.isRegularFile(file)) {
        throw new BadFile(file, "is not an ordinary file");
      }
      try (InputStream in = Files.newInputStream(file)) {
        new Records(file, studies.getFirst(), placeOf.keySet())
            .read(in, it -> add(it.at(Objects.requireNonNull(placeOf.get(it.task().point())))));
      }
    }
  }

  private static List<Integer> round(Task task) {
    return List.of(task.point(), task.count());
  }

  private void add(Outcome outcome) {
    if (studies.get(outcome.task().point()).isStale(outcome)) {
      return;
    }
    Outcome earlier = outcomes.putIfAbsent(outcome.task(), outcome);
    if (earlier != null) {
      repeats.add(earlier);
      repeats.add(outcome);
      if (studies.get(outcome.task().point()).improves(outcome, earlier)) {
        outcomes.put(outcome.task(), outcome);
      }
    }
  }
}
