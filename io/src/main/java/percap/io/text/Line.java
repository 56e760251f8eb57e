package percap.io.text;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import percap.io.BadFile;

/**
 * The cells of one line of a table, without the space around them. They share one string, since a
 * string for each would cost more than reading its number. Cells beyond the end are empty.
 */
public final class Line {
  /** Joins cells that may hold any separator. No text file has it. */
  static final char JOINT = '\0';

  /** A number in a form that is not read, such as <0.1, 12 mV, 1/3, 1+2j, inf or tensor(0.5). */
  private static final Pattern QUANTITY =
      Pattern.compile(
          "[^\\p{L}\\d#]{0,3}(\\d[.,'\\d\\h]*+(?<!\\.)([eE][-+]?\\d++)?(\\p{L}{0,3}\\W?|(?<=\\h)\\D*+)"
              + "|\\d++/\\d++|\\d[-+.\\deE]*+[ij]\\)?|(?i)inf(inity)?)|(np\\.\\w++|tensor|array)\\(.*|\\[[-\\d].*");

  /** Its place in the file, from 1. */
  public final long number;

  /** The filled cells lie from {@code from} up to {@code to}, and so many of them are numbers. */
  public final int from, to, numbers;

  private final String text;
  private final char separator;
  private final int[] starts;
  private final double[] values;

  /** The cells that stood in quotes. */
  final BitSet quoted = new BitSet(0);

  /** If this is a column of the file, the lines that its cells are on. */
  private List<Line> origins = List.of();

  /** Splits text in which quotes mean nothing. A space stands for any run of spaces and tabs. */
  public Line(long number, String line, char separator) {
    this.number = number;
    this.separator = separator;
    text = separator == ' ' ? line.replace('\t', ' ').strip() : line;
    IntArrayList bounds = IntArrayList.of(0);
    while (bounds.topInt() <= text.length()) {
      bounds.add(nextCell(bounds.topInt()));
    }
    starts = bounds.elements();
    values = new double[bounds.size() - 1];
    char[] chars = text.toCharArray();
    int first = 0, last = 0, count = 0;
    for (int c = 0; c < values.length; c++) {
      int end = end(c);
      int start = start(c, end);
      values[c] = Numeral.parse(chars, start, end);
      if (Double.isNaN(values[c])) {
        values[c] = is("true", start, end) ? 1 : is("false", start, end) ? 0 : Double.NaN;
      }
      count += Double.isNaN(values[c]) ? 0 : 1;
      first = start < end && last == 0 ? c : first;
      last = start < end ? c + 1 : last;
    }
    from = first;
    to = last;
    numbers = count;
  }

  public static Line of(long number, List<String> cells) {
    return new Line(number, String.join("" + JOINT, cells), JOINT);
  }

  /** One column of these lines, as a line that still knows where its cells came from. */
  public static Line column(List<Line> lines, int column) {
    Line line = of(column + 1L, lines.stream().map(row -> row.label(column)).toList());
    line.origins = lines;
    return line;
  }

  public int size() {
    return values.length;
  }

  /** About the memory that it takes. */
  public long bytes() {
    return 160 + 2L * text.length() + 14L * size();
  }

  public String cell(int column) {
    return column < size() ? text.substring(start(column, end(column)), end(column)) : "";
  }

  /** The same, with any space that stood inside its quotes. */
  public String label(int column) {
    return isQuoted() ? text.substring(starts[column], starts[column + 1] - 1) : cell(column);
  }

  public List<String> cells() {
    return IntStream.range(0, to).mapToObj(this::cell).toList();
  }

  /** NaN unless the cell is a number. True and false are 1 and 0. */
  public double value(int column) {
    return column < size() ? values[column] : Double.NaN;
  }

  public boolean isNumber(int column) {
    return !Double.isNaN(value(column));
  }

  /** Whether a cell is neither a number, in any form, nor missing. */
  public boolean isWord(int column) {
    return !isNumber(column)
        && !Numeral.isMissing(cell(column))
        && !QUANTITY.matcher(cell(column)).matches();
  }

  /** The first point or comma in a cell, or 0. */
  public char mark(int column) {
    for (int at = starts[column]; at < starts[column + 1] - 1; at++) {
      if (text.charAt(at) == '.' || text.charAt(at) == ',') {
        return text.charAt(at);
      }
    }
    return 0;
  }

  public boolean isQuoted() {
    return separator == JOINT;
  }

  /** Whether a cell has quotes that some number of its row lacks. */
  public boolean isQuotedAsText(int column) {
    IntPredicate has =
        c -> origins.isEmpty() ? quoted.get(c) : origins.get(c).quoted.get((int) number - 1);
    return has.test(column) && IntStream.range(0, to).filter(this::isNumber).anyMatch(has.negate());
  }

  /**
   * Whether it has cells that no sentence would give, as {@code u,v} has and {@code u, v} has not.
   */
  public boolean isTabular() {
    return to > 1 && separator != ' ' && !text.contains(separator + " ");
  }

  /** Whether it starts with a # that is not that of a spreadsheet's error value. */
  public boolean isComment() {
    return origins.isEmpty() && text.stripLeading().startsWith("#") && !Numeral.isMissing(cell(0));
  }

  public Line uncommented() {
    return isComment() ? new Line(number, text.replaceFirst("#++", ""), separator) : this;
  }

  /** As in {@code line 3, column 2 is 'x'}. */
  public String describe(int column) {
    if (column < origins.size()) {
      return origins.get(column).describe((int) number - 1);
    }
    String cell = cell(column).isEmpty() ? "empty" : BadFile.quote(cell(column));
    return "line " + number + ", column " + (column + 1) + " is " + cell;
  }

  @Override
  public String toString() {
    return text.replace(JOINT, ' ').replace('\t', ' ');
  }

  private int nextCell(int start) {
    int at = text.indexOf(separator, start);
    while (separator == ' ' && at >= 0 && text.charAt(at + 1) == ' ') {
      at++;
    }
    return (at < 0 ? text.length() : at) + 1;
  }

  private int end(int column) {
    int end = starts[column + 1] - 1;
    while (end > starts[column] && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  private int start(int column, int end) {
    int start = starts[column];
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    return start;
  }

  private boolean is(String word, int start, int end) {
    return end - start == word.length() && text.regionMatches(true, start, word, 0, end - start);
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }
}
