package percap.volume;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import percap.ensemble.BadParameter;
import percap.ensemble.Realisation;
import percap.ensemble.Streams;
import percap.internal.handles.Handles;
import percap.internal.study.Outcome.Readings;
import percap.internal.study.ReadingStudy;
import percap.internal.study.Task;
import percap.internal.work.Memory;
import percap.patterns.Patterns;
import percap.study.Sampling;

/** A study of a {@link Population}. An instance's first reading is 1 if it has a solution, or 0. */
abstract class PopulationStudy<E> extends ReadingStudy<E> {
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
    if (demand().bytes() > memory) {
      throw new BadParameter(
          "n",
          "is %d, where one instance needs about %s, but %s are available; use a smaller -n or --alpha, or more memory"
              .formatted(used.dimension(), Memory.show(demand().bytes()), Memory.show(memory)));
    }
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
    return (int) instances.stream().filter(it -> it.values().getFirst() == 1).count();
  }

  static int undecided(List<Readings> instances) {
    return (int) instances.stream().filter(it -> it.values().getFirst().isNaN()).count();
  }

  /** The population's notes and the run's, and one on instances that have no value. */
  final List<String> notes(List<String> ofRun, int valued, List<Readings> instances) {
    List<String> notes = new ArrayList<>(caveats);
    notes.addAll(ofRun);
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
  static List<Double> meanCounts(List<Readings> instances) {
    List<List<Long>> all =
        instances.stream().map(Readings::counts).filter(it -> !it.isEmpty()).toList();
    return IntStream.range(0, all.stream().mapToInt(List::size).max().orElse(0))
        .mapToObj(k ->
            all.stream().mapToDouble(it -> k < it.size() ? (double) it.get(k) : 0).sum()
                / all.size())
        .toList();
  }
}
