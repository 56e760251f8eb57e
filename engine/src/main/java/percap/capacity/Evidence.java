package percap.capacity;

/** The data behind an estimate; each {@link Method} has its own kind. */
public sealed interface Evidence {
  /**
   * Proved brackets.
   *
   * @param undecided instances whose search ended at a count with neither proof
   * @param censored instances that are still separable at the limit of load
   */
  record Thresholds(Brackets brackets, int undecided, int censored) implements Evidence {}
}
