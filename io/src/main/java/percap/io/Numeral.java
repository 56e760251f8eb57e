package percap.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** How numbers are spelled in text files: a sign, digits with a point or a comma, an exponent. */
public final class Numeral {
  private static final Pattern ERROR_VALUE = Pattern.compile("#(N/A|[A-Z/0]++[!?])");
  private static final Set<String> MISSING =
      Set.of(
          "",
          "?",
          "na",
          "n/a",
          "<na>",
          "nan",
          "-nan",
          "null",
          "inf",
          "-inf",
          "+inf",
          "infinity",
          "-infinity");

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
    }
    // Fortran writes D for the exponent.
    boolean fortran = end + 1 < to && text[end] == 'D' && afterSign(text, end + 1, to) > end + 1;
    if (end < to) {
      int digits = afterSign(text, end + 1, to);
      boolean exponent = text[end] == 'e' || text[end] == 'E' || fortran;
      if (!exponent || digits == to || afterDigits(text, digits, to) < to) {
        return Double.NaN;
      }
    }
    if (!comma && !fortran) {
      return JavaDoubleParser.parseDouble(text, from, to - from);
    }
    char[] plain = Arrays.copyOfRange(text, from, to);
    if (comma) {
      plain[mark - from] = '.';
    }
    if (fortran) {
      plain[end - from] = 'e';
    }
    return JavaDoubleParser.parseDouble(plain);
  }

  public static double parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }

  /** Whether this is how some program writes a value that is missing or not finite. */
  public static boolean isMissing(String text) {
    return MISSING.contains(text.toLowerCase(Locale.ROOT)) || isErrorValue(text);
  }

  /** Whether the cells count 0, 1, 2 or 1, 2, 3, as the names of unnamed rows and columns do. */
  public static boolean counts(List<String> cells) {
    int start = !cells.isEmpty() && cells.getFirst().equals("1") ? 1 : 0;
    for (int i = 0; i < cells.size(); i++) {
      if (!cells.get(i).equals(Integer.toString(start + i))) {
        return false;
      }
    }
    return cells.size() > 1;
  }

  /** A spreadsheet's, such as #N/A and #DIV/0!. */
  static boolean isErrorValue(String text) {
    return text.startsWith("#") && ERROR_VALUE.matcher(text).lookingAt();
  }

  private static int afterSign(char[] text, int at, int to) {
    return at < to && (text[at] == '-' || text[at] == '+') ? at + 1 : at;
  }

  private static int afterDigits(char[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at;
  }
}
