package percap.internal.records;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.Kernels;
import percap.proof.Verdict;

/**
 * What came of a task. Estimates are made from outcomes alone.
 *
 * @param proofs those of a threshold that has just been found; run folders do not keep them
 */
public record Outcome(Task task, Readings readings, Cost cost, @Nullable Proofs proofs)
    implements Serializable {
  /** {@code stored} says that an earlier run paid it. */
  public record Cost(long iterations, double seconds, String backend, boolean stored)
      implements Serializable {
    /** Of work that this machine began at {@code start}, by {@link System#nanoTime}. */
    public static Cost since(long start, long iterations) {
      double seconds = Math.round((System.nanoTime() - start) / 1e3) / 1e6;
      return new Cost(iterations, seconds, Kernels.BACKEND.name(), false);
    }
  }

  /** The proofs of a bracket's two ends; null where there is none. */
  public record Proofs(Verdict.@Nullable Separable low, Verdict.@Nullable NotSeparable high)
      implements Serializable {}

  public Outcome {
    task = task.key();
  }

  public Outcome(Task task, Readings readings, Cost cost) {
    this(task, readings, cost, null);
  }

  /** The same, for another place in a campaign. */
  public Outcome at(int point) {
    return new Outcome(new Task(point, task.instance(), task.count()), readings, cost, proofs);
  }

  /** With one more reading. */
  public Outcome with(Reading reading, double value) {
    return new Outcome(task, readings.with(reading, value), cost, proofs);
  }

  public Outcome withoutProofs() {
    return new Outcome(task, readings, cost);
  }
}
