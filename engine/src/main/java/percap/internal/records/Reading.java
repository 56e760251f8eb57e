package percap.internal.records;

/**
 * Something that a study records of each instance. It is a column of the run folder.
 *
 * @param name the column's heading, in lower case
 * @param portable whether every machine finds the same value, whatever its vector width
 * @param required whether every stored row has it; if not, rows from before it was added lack it
 */
public record Reading(String name, Type type, boolean portable, boolean required) {
  /** What a cell may hold. */
  public enum Type {
    /** A number, which may be infinite, or NaN if there is none. */
    NUMBER,
    /** A whole number from 0. */
    WHOLE,
    /** A whole number from 0, or NaN if there is none. */
    WHOLE_OR_NONE,
    /** 1 or 0. */
    FLAG,
    /** A list of whole numbers from 0. */
    COUNTS
  }

  /** One that any two runs must find equal. */
  public static Reading exact(String name, Type type) {
    return new Reading(name, type, true, true);
  }

  /** One that only runs on the same kernels must find equal, such as a Monte Carlo result. */
  public static Reading sampled(String name, Type type) {
    return new Reading(name, type, false, true);
  }

  /** For a reading that is added to a study whose run folders exist already. */
  public Reading added() {
    return new Reading(name, type, portable, false);
  }
}
