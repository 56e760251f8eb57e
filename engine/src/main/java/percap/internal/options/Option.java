package percap.internal.options;

/**
 * A parameter as front ends need to know it.
 *
 * @param name its command-line option without the dashes
 * @param symbol what stands for its value in help texts
 */
public record Option(String name, Form form, String symbol, String description) {
  /** How a value is written. */
  public enum Form {
    /** One decimal number. */
    NUMBER,
    /** One whole number. */
    WHOLE,
    /** A {@link Mix}: {@code R=share,R=share}. */
    HISTOGRAM,
    /** Rows of numbers: {@code 1,0.5;0.5,1}. */
    MATRIX
  }

  /** Whether its value is one number, which a sweep can vary. */
  public boolean isNumeric() {
    return form == Form.NUMBER || form == Form.WHOLE;
  }

  static Option number(String name, String symbol, String description) {
    return new Option(name, Form.NUMBER, symbol, description);
  }
}
