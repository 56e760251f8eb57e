package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.study.Sampling;

/**
 * Experiments that run together, and are reported in order. Their estimates follow from the
 * outcomes of their tasks alone, so it makes no difference which were solved here, elsewhere or
 * earlier. It is for one thread, but for {@link #stop}.
 */
public final class Campaign<E> {
  private final String experiment;
  private final OutcomeStore store = new OutcomeStore();
  private final List<Measurement<E>> measurements = new ArrayList<>();

  /** Each experiment's round, as far as known outcomes have taken it; null after the last. */
  private final List<@Nullable Round> rounds = new ArrayList<>();

  private volatile boolean stopped;
  private volatile boolean ended;
  private int reported;

  /**
   * Prepares the experiments.
   *
   * @param experiment the name of their kind, by which another machine can make them again
   * @param memory the most that one task may take
   * @throws BadParameter if a task would take more
   */
  public Campaign(String experiment, List<? extends Study<E>> studies, long memory) {
    this.experiment = experiment;
    for (Study<E> study : studies) {
      study.requireFit(memory);
      Measurement<E> measurement =
          new Measurement<>(measurements.size(), study, memory, store, () -> ended);
      measurements.add(measurement);
      rounds.add(study.firstRound(measurement));
    }
  }

  /** Runs studies to the end on this machine, and keeps nothing. */
  public static <E> void run(
      List<? extends Study<E>> studies,
      ForkJoinPool pool,
      Consumer<E> estimates,
      Consumer<Status> progress) {
    TaskExecutor executor = new TaskExecutor.Local(pool);
    new Campaign<>("", studies, executor.memory())
        .run(executor, _ -> {}, result -> estimates.accept(result.estimate()), progress);
  }

  public String experiment() {
    return experiment;
  }

  public List<Study<E>> studies() {
    return measurements.stream().map(measurement -> measurement.study).toList();
  }

  /** Takes an outcome that an earlier run stored. */
  public void restore(Outcome outcome) {
    int point = outcome.task().point();
    // Records come nearly in order, so taking them at once keeps few in memory.
    if (rounds.get(point) != null) {
      store.learn(outcome);
      catchUp(point);
    }
  }

  /** Takes outcomes that have just been solved elsewhere. */
  public void add(List<Outcome> outcomes) {
    outcomes.forEach(store::learn);
    store.announce(outcomes);
    catchUp();
  }

  /** Takes every experiment as far as the known outcomes go. */
  private void catchUp() {
    for (int point = reported; point < rounds.size(); point++) {
      catchUp(point);
    }
  }

  private void catchUp(int point) {
    Round round = rounds.get(point);
    while (round != null) {
      Outcome known = store.find(round.next());
      if (known == null) {
        break;
      }
      round = round.accept(known) ? round : round.finish();
    }
    rounds.set(point, round);
  }

  /**
   * The tasks to do next; none if all experiments are done.
   *
   * @param least for each experiment that cannot tell how many it needs
   */
  public List<Task> wanted(int least, int most) {
    catchUp();
    List<Task> tasks = new ArrayList<>();
    for (Round round : batches()) {
      int end = Math.min(round.size(), Math.max(round.horizon(), round.accepted() + least));
      for (int place = round.accepted(); place < end && tasks.size() < most; place++) {
        if (store.find(round.task(place)) == null) {
          round.measurement.begin();
          tasks.add(round.task(place));
        }
      }
    }
    return tasks;
  }

  /**
   * Runs until all experiments are done, or until {@link #stop}. The consumers are called on this
   * thread.
   *
   * @param solved gets each new outcome soon, and before any estimate that rests on it
   * @param results gets the estimates in order
   * @return whether all experiments are done
   * @throws BadParameter if an experiment's outcomes show that its precision is out of reach
   */
  public boolean run(
      TaskExecutor executor,
      Consumer<List<Outcome>> solved,
      Consumer<Result<E>> results,
      Consumer<Status> progress) {
    Runnable tick =
        () -> {
          // An estimate is looked at first, so that all of its outcomes are in the store.
          int done = done();
          solved.accept(store.takeFresh());
          reportAnswers(done, results);
          if (done < measurements.size()) {
            progress.accept(
                measurements.get(done).progress(measurements.size(), isOnePass(rounds.get(done))));
            if (stopped) {
              throw new CancellationException("stopped");
            }
          }
        };
    try {
      tick.run();
      executor.work(this, tick);
    } catch (RuntimeException | Error e) {
      ended = true;
      if (!(e instanceof CancellationException && stopped)) {
        keepWhatIsSolved(solved, e);
        throw e;
      }
    }
    ended = true;
    solved.accept(store.takeFresh());
    reportAnswers(done(), results);
    return reported == measurements.size();
  }

  /** The tasks without which some experiment has no estimate, or only a partial one. */
  public List<Task> lacking() {
    return wanted(1, Sampling.MOST_INSTANCES).stream()
        .filter(task -> !measurements.get(task.point()).hasInterim())
        .toList();
  }

  /** Makes {@link #run} return soon. Any thread may call it. */
  public void stop() {
    stopped = true;
  }

  /**
   * Reports the experiments that are left, from the outcomes that they have. It ends at the first
   * that has no estimate yet.
   *
   * @param pastGaps whether to use the outcomes that follow a missing one, too
   * @param note for those that are unfinished
   * @return how many experiments have been reported in all
   */
  public int concludeEarly(boolean pastGaps, String note, Consumer<Result<E>> results) {
    for (Round round : batches()) {
      if (round.measurement.result() == null) {
        round.concludeEarly(pastGaps, note);
      }
    }
    report(done(), results);
    return reported;
  }

  List<Round> batches() {
    List<Round> open = new ArrayList<>();
    for (Round round : rounds) {
      if (round != null) {
        open.add(round);
      }
    }
    return open;
  }

  private static boolean isOnePass(@Nullable Round round) {
    return round != null && round.count == 0;
  }

  private void keepWhatIsSolved(Consumer<List<Outcome>> solved, Throwable failure) {
    try {
      solved.accept(store.takeFresh());
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  /** How many experiments, from the first, have an estimate. */
  private int done() {
    int done = reported;
    while (done < measurements.size() && measurements.get(done).result() != null) {
      done++;
    }
    return done;
  }

  private void reportAnswers(int done, Consumer<Result<E>> results) {
    while (reported < done) {
      measurements.get(reported).requireAnswer();
      report(reported + 1, results);
    }
  }

  private void report(int done, Consumer<Result<E>> results) {
    while (reported < done) {
      results.accept(Objects.requireNonNull(measurements.get(reported++).result()));
    }
  }
}
