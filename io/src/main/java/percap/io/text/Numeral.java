package percap.io.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** How numbers are spelled in text files: a sign, digits with a point or a comma, an exponent. */
public final class Numeral {
  private static final char MINUS = '\u2212';
  private static final double[] POWERS = DoubleStream.iterate(1, p -> 10 * p).limit(16).toArray();
  private static final Pattern WHOLE = Pattern.compile("\\D*+0*+(\\d++)([.,]\\d*+)?");

  /** The last are the error values of spreadsheets, such as #DIV/0!. */
  private static final Pattern MISSING =
      Pattern.compile("(?i:|\\?|n/?a|<na>|-?nan|null)|#N/A|#[A-Z/0]++[!?]");

  private Numeral() {}

  /** The double nearest to a range of text, or NaN if that is no number. */
  public static double parse(char[] text, int from, int to) {
    int start = afterSign(text, from, to);
    int mark = afterDigits(text, start, to);
    boolean marked = mark < to && (text[mark] == '.' || text[mark] == ',');
    int end = marked ? afterDigits(text, mark + 1, to) : mark;
    boolean comma = marked && text[mark] == ',';
    if (end - start == (marked ? 1 : 0) || (comma && end == mark + 1)) {
      return Double.NaN;
    } else if (end == to && end - start < POWERS.length) {
      long whole = 0;
      for (int at = start; at < end; at++) {
        whole = at == mark ? whole : 10 * whole + (text[at] - '0');
      }
      // Both are exact as doubles, so their quotient is rounded correctly.
      double size = whole / POWERS[marked ? end - mark - 1 : 0];
      return start > from && text[from] != '+' ? -size : size;
    }
    int digits = afterSign(text, end + 1, to);
    // Fortran writes D for the exponent.
    boolean fortran = digits > end + 1 && text[end] == 'D';
    if (end < to) {
      boolean exponent = text[end] == 'e' || text[end] == 'E' || fortran;
      if (!exponent || digits == to || afterDigits(text, digits, to) < to) {
        return Double.NaN;
      }
    }
    if (comma || fortran || text[from] == MINUS || (end < to && text[end + 1] == MINUS)) {
      String cell = new String(text, from, to - from);
      return JavaDoubleParser.parseDouble(
          cell.replace(',', '.').replace('D', 'e').replace(MINUS, '-'));
    }
    return JavaDoubleParser.parseDouble(text, from, to - from);
  }

  public static double parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }

  /** Whether this is how some program writes a value that is missing. */
  public static boolean isMissing(String text) {
    return MISSING.matcher(text).matches();
  }

  /** Whether text without an exponent has another whole part than its finite, large value. */
  public static boolean isRounded(String text, double value) {
    Matcher whole = WHOLE.matcher(text);
    return whole.matches()
        && !whole.group(1).equals(new BigDecimal(Math.abs(value)).toPlainString());
  }

  private static int afterSign(char[] text, int at, int to) {
    return at < to && (text[at] == '-' || text[at] == '+' || text[at] == MINUS) ? at + 1 : at;
  }

  private static int afterDigits(char[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at;
  }
}
