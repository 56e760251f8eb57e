package percap.internal.study;

import java.util.List;
import percap.internal.records.Outcome;

/** Gathers the outcomes of an experiment's instances, in order, into an estimate of type E. */
interface Tally<E> {
  void add(Outcome outcome);

  /** The standard error of the estimate so far. */
  double stderr();

  /** Whether more instances would not bring that error down. */
  boolean isHopeless();

  /** {@code notes} are the run's own, to which it adds the experiment's. */
  E conclude(List<String> notes, Effort effort);
}
