package percap.internal.study;

import java.io.Serializable;
import java.util.List;
import percap.internal.kernel.Kernels;
import percap.internal.statistics.Crossing;
import percap.solver.Threshold;

/** What came of a task. Estimates are made from these alone. */
public sealed interface Outcome extends Serializable {
  Task task();

  Cost cost();

  /** {@code stored} says that an earlier run paid it. */
  record Cost(long iterations, double seconds, String backend, boolean stored)
      implements Serializable {
    /** Of work that this machine began at {@code start}, by {@link System#nanoTime}. */
    public static Cost since(long start, long iterations) {
      double seconds = Math.round((System.nanoTime() - start) / 1e3) / 1e6;
      return new Cost(iterations, seconds, Kernels.BACKEND.name(), false);
    }
  }

  /** The verdict changes after {@code low} and by {@code high}, and both are proved. */
  record Bracket(Task task, int low, int high, boolean undecided, Cost cost) implements Outcome {
    /** The high end, if none was found. */
    public static final int OPEN = Crossing.UNBOUNDED;

    /** What a search found that this machine began at {@code start}, by {@link System#nanoTime}. */
    public static Bracket of(Task task, Threshold found, long start) {
      Cost cost = Cost.since(start, found.iterations());
      return new Bracket(task, found.low(), found.high().orElse(OPEN), found.undecided(), cost);
    }
  }

  /** Whether the perceptron rule learned. Its iterations are its updates. */
  record Trial(Task task, boolean learned, Cost cost) implements Outcome {}

  /**
   * What was measured on one instance. Its study says what each number means.
   *
   * @param values NaN where there is none
   */
  record Readings(Task task, List<Double> values, List<Long> counts, Cost cost) implements Outcome {
    public Readings {
      values = List.copyOf(values);
      counts = List.copyOf(counts);
    }
  }

  /** The same, for another place in a campaign. */
  default Outcome at(int point) {
    Task moved = new Task(point, task().instance(), task().count());
    return switch (this) {
      case Bracket it -> new Bracket(moved, it.low, it.high, it.undecided, it.cost);
      case Trial it -> new Trial(moved, it.learned, it.cost);
      case Readings it -> new Readings(moved, it.values, it.counts, it.cost);
    };
  }

  /**
   * Whether an estimate may take either as the outcome of one task. Brackets, and the updates that
   * the perceptron rule takes, may differ between vector widths.
   */
  default boolean agreesWith(Outcome other) {
    return switch (this) {
      case Bracket it -> other instanceof Bracket that && it.low < that.high && that.low < it.high;
      case Trial it ->
          other instanceof Trial that
              && it.learned == that.learned
              && (it.cost.iterations == that.cost.iterations
                  || !it.cost.backend.equals(that.cost.backend));
      case Readings it ->
          other instanceof Readings that
              && it.values.equals(that.values)
              && it.counts.equals(that.counts);
    };
  }
}
