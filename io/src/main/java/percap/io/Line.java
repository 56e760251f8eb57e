package percap.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The cells of one line of a text table, without the space around them. They share one array, since
 * a string for each would cost more than reading its number. Cells beyond the end are empty.
 */
public final class Line {
  private final long number;
  private final char[] text;

  /** Cell c lies from {@code bounds[c]} up to {@code bounds[c + 1]}. */
  private final int[] bounds;

  private final double[] values;
  private final int from;
  private final int to;
  private final int numbers;

  /** If this is a column of the file, the line that each of its cells is on. */
  private final long[] origins;

  private Line(long number, char[] text, int[] bounds, long[] origins) {
    this.number = number;
    this.text = text;
    this.bounds = bounds;
    this.origins = origins;
    values = new double[bounds.length - 1];
    int first = 0;
    int last = 0;
    int count = 0;
    for (int c = 0; c < values.length; c++) {
      values[c] = Numeral.parse(text, bounds[c], bounds[c + 1]);
      count += Double.isNaN(values[c]) ? 0 : 1;
      if (bounds[c] < bounds[c + 1]) {
        first = last == 0 ? c : first;
        last = c + 1;
      }
    }
    from = first;
    to = last;
    numbers = count;
  }

  /** Collects cells. It can be used again after each line. */
  static final class Builder {
    private final IntArrayList bounds = IntArrayList.of(0);
    private char[] text = new char[256];
    private int length;

    void add(char[] source, int from, int to) {
      int start = from;
      int end = to;
      while (start < end && Character.isWhitespace(source[start])) {
        start++;
      }
      while (start < end && Character.isWhitespace(source[end - 1])) {
        end--;
      }
      if (length + end - start > text.length) {
        text = Arrays.copyOf(text, 2 * (length + end - start));
      }
      System.arraycopy(source, start, text, length, end - start);
      length += end - start;
      bounds.add(length);
    }

    int weight() {
      return length + bounds.size();
    }

    Line build(long number, long... origins) {
      Line line = new Line(number, Arrays.copyOf(text, length), bounds.toIntArray(), origins);
      bounds.size(1);
      length = 0;
      return line;
    }
  }

  /** One column of these lines, as a line that still knows where its cells came from. */
  public static Line column(List<Line> lines, int column, long[] lineNumbers) {
    Builder builder = new Builder();
    for (Line line : lines) {
      builder.add(line.text, line.start(column), line.start(column + 1));
    }
    return builder.build(column + 1L, lineNumbers);
  }

  /** Its place in the file, from 1. */
  public long number() {
    return number;
  }

  public int size() {
    return values.length;
  }

  /** The first filled cell. */
  public int from() {
    return from;
  }

  /** One past the last filled cell. */
  public int to() {
    return to;
  }

  public int width() {
    return to - from;
  }

  /** How many cells are numbers. */
  public int numbers() {
    return numbers;
  }

  /** About the memory that it takes. */
  public long bytes() {
    return 100 + 2L * text.length + 12L * values.length;
  }

  public String cell(int column) {
    return new String(text, start(column), length(column));
  }

  public List<String> cells() {
    return IntStream.range(0, size()).mapToObj(this::cell).toList();
  }

  public int length(int column) {
    return start(column + 1) - start(column);
  }

  /** NaN unless the cell is a number. */
  public double value(int column) {
    return column < values.length ? values[column] : Double.NaN;
  }

  public boolean isNumber(int column) {
    return !Double.isNaN(value(column));
  }

  /** The first point or comma in a cell, or 0. */
  public char mark(int column) {
    for (int at = start(column), end = start(column + 1); at < end; at++) {
      if (text[at] == '.' || text[at] == ',') {
        return text[at];
      }
    }
    return 0;
  }

  public boolean isComment() {
    return to > 0 && text[0] == '#' && !Numeral.isErrorValue(cell(from));
  }

  /** As in {@code line 3, column 2 is 'x'}. */
  public String describe(int column) {
    boolean turned = origins.length > 0;
    return "line %d, column %d is %s"
        .formatted(
            turned ? origins[Math.min(column, origins.length - 1)] : number,
            turned ? number : column + 1,
            length(column) == 0 ? "empty" : BadFile.quote(cell(column)));
  }

  private int start(int column) {
    return bounds[Math.min(column, values.length)];
  }
}
