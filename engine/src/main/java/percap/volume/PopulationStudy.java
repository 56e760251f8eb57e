package percap.volume;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import percap.ensemble.Realisation;
import percap.ensemble.Streams;
import percap.internal.handles.Handles;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.study.ReadingStudy;
import percap.patterns.Patterns;
import percap.study.Sampling;

/** A study of a {@link Population}. */
abstract class PopulationStudy<E> extends ReadingStudy<E> {
  /** 1 if the instance has a solution, 0 if it has none, and NaN if that is undecided. */
  static final Reading SOLVABLE = Reading.exact("solvable", Reading.Type.WHOLE_OR_NONE);

  /** After rounding. */
  final Population used;

  private final Realisation realisation;
  private final List<String> caveats;

  PopulationStudy(Population asked) {
    used = asked.rounded();
    realisation = asked.ensemble().at(asked.dimension());
    caveats = asked.notes();
  }

  @Override
  public final Sampling sampling() {
    return used.sampling();
  }

  @Override
  public final void requireFit(long memory) {
    requireFit(instanceBytes(), memory, () -> "a smaller `n` or `alpha`");
  }

  @Override
  public List<String> notes() {
    return caveats;
  }

  final Patterns draw(Task task) {
    return realisation.draw(used.seed(), task.instance(), used.count());
  }

  /** The generators of an instance's Monte Carlo runs, for one purpose. */
  final IntFunction<UniformRandomProvider> streams(Task task, String purpose) {
    return Streams.of(used.seed(), purpose, task.instance())::tuple;
  }

  /** The first (0) or the second (1) of each pair. */
  static Patterns set(Patterns pairs, int member) {
    return Handles.select(
        pairs, IntStream.range(0, pairs.count() / 2).map(i -> 2 * i + member).toArray());
  }

  static int solvable(List<Readings> instances) {
    return (int) instances.stream().filter(it -> it.flag(SOLVABLE)).count();
  }

  static int undecided(List<Readings> instances) {
    return (int) instances.stream().filter(it -> Double.isNaN(it.number(SOLVABLE))).count();
  }

  /** The run's notes, and one on instances that have no value. */
  final List<String> notes(List<String> ofRun, int valued, List<Readings> instances) {
    List<String> notes = new ArrayList<>(ofRun);
    if (undecided(instances) > 0) {
      notes.add("some instances are too close to degenerate to tell whether they have a solution");
    }
    if (valued < instances.size()) {
      notes.add(
          valued == 0
              ? "no instance has a solution at this load"
              : "means are over the instances that have a solution");
    }
    return notes;
  }

  /** Each entry's mean over the instances that have counts. */
  static List<Double> meanCounts(List<Readings> instances, Reading counts) {
    List<List<Long>> all =
        instances.stream().map(it -> it.counts(counts)).filter(it -> !it.isEmpty()).toList();
    return IntStream.range(0, all.stream().mapToInt(List::size).max().orElse(0))
        .mapToObj(k ->
            all.stream().mapToDouble(it -> k < it.size() ? (double) it.get(k) : 0).sum()
                / all.size())
        .toList();
  }
}
