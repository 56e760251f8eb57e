package percap.internal.study;

import percap.statistics.Percentiles;

/**
 * What a measurement cost. Unlike its estimate, this varies from run to run.
 *
 * @param seconds the wall time of this run alone
 * @param reused how many of the outcomes an earlier run had stored
 */
public record Effort(
    String backend,
    double seconds,
    Percentiles secondsEach,
    Percentiles iterationsEach,
    long reused) {
  /** The constructor of the record in which the library hands this to its users. */
  public interface Form<T> {
    T of(String backend, double seconds, Percentiles each, Percentiles iterations, long reused);
  }

  public <T> T as(Form<T> form) {
    return form.of(backend, seconds, secondsEach, iterationsEach, reused);
  }
}
