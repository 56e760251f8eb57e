package percap.internal.study;

import java.util.OptionalInt;

/**
 * How far a campaign has come.
 *
 * @param finished experiments that are done, of {@code experiments}
 * @param instances instances solved for the first experiment that is not
 * @param planned how many it will solve, if that is known
 * @param activity what its oldest running instance is doing; empty if instances are short
 */
public record Status(
    int finished, int experiments, long instances, OptionalInt planned, String activity) {
  /** The constructor of the record in which the library hands this to its users. */
  public interface Form<T> {
    T of(int finished, int experiments, long instances, OptionalInt planned, String activity);
  }

  public <T> T as(Form<T> form) {
    return form.of(finished, experiments, instances, planned, activity);
  }
}
