package percap.cli.output;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;

/** Pieces of the readable output. */
public final class Text {
  private static final int LABEL_WIDTH = 12;
  private static final int LONGEST_VALUE = 60;

  private Text() {}

  /**
   * As in {@code distance: d-in 0.1, d-out 0, inputs binary}, without the options in {@code skip}.
   * It starts with the ensemble's name, or with the command's if there is no ensemble.
   */
  public static String heading(String command, Map<String, Object> description, List<String> skip) {
    String name = String.valueOf(description.getOrDefault("ensemble", command));
    StringJoiner heading = new StringJoiner(", ", name + ": ", "").setEmptyValue(name);
    description.forEach((option, value) -> {
      boolean exact = option.equals("resolution") && value.equals(0.0);
      if (!option.equals("ensemble") && !skip.contains(option) && !exact) {
        String shown = exact(value);
        heading.add(
            (option.equals("n") ? "N" : option)
                + " "
                + (shown.length() > LONGEST_VALUE
                    ? shown.substring(0, LONGEST_VALUE) + "..."
                    : shown));
      }
    });
    return heading.toString();
  }

  public static void line(PrintWriter out, String label, String text) {
    out.println(labelled(label, text));
  }

  public static String labelled(String label, String text) {
    return label + " ".repeat(Math.max(1, LABEL_WIDTH - label.length())) + text;
  }

  public static void notes(PrintWriter out, Iterable<?> notes) {
    notes.forEach(note -> line(out, "note", note.toString()));
  }

  /** A value as a user would type it; a dash for none. */
  public static String exact(@Nullable Object value) {
    return value instanceof Double number
        ? BadParameter.show(number)
        : value == null ? "-" : value.toString();
  }

  /** So many significant digits, without trailing zeros. */
  public static String digits(double value, int digits) {
    return Double.isFinite(value)
        ? BadParameter.show(BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue())
        : "-";
  }

  /** Any value of a {@link Row} that fits in a cell. */
  public static String value(@Nullable Object value, int digits) {
    return switch (value) {
      case null -> "-";
      case Double number -> digits(number, digits);
      case Row.Span span when Double.isNaN(span.low()) -> "-";
      case Row.Span span -> digits(span.low(), digits) + " to " + digits(span.high(), digits);
      default -> value.toString();
    };
  }

  public static String decimals(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        : "-";
  }

  /** The decimals that show two digits of an error. */
  public static int decimalsFor(double stderr) {
    return stderr > 0 && Double.isFinite(stderr)
        ? Math.clamp(1 - (int) Math.floor(Math.log10(stderr)), 1, 10)
        : 4;
  }

  public static String duration(double seconds) {
    return seconds < 1 ? digits(1000 * seconds, 3) + " ms" : digits(seconds, 3) + " s";
  }
}
