package percap.io.table;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.io.BadFile;
import percap.io.columns.ReadChoices;
import percap.io.columns.Values;
import percap.io.text.Line;
import percap.io.text.Numeral;

/** Reads the features of a table, and holds all of them to one decimal mark. */
final class Cells {
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([\\h'.,])\\d{3}(?:\\1\\d{3})*+(?:(?!\\1)[.,]\\d+)?");

  private final Path file;
  private final ReadChoices options;
  private final boolean declared;
  private char mark;

  /** The first cell that has a decimal mark. */
  private String witness = "";

  /** Whether some mark cannot be a separator of thousands. */
  private boolean settled;

  /** Until then, the columns that have a mark, and those that have a number below 1000 without. */
  private final BitSet marked = new BitSet(), bare = new BitSet();

  Cells(Path file, ReadChoices options) {
    this.file = file;
    this.options = options;
    declared = options.decimal().isPresent();
    mark = options.decimal().orElse('\0');
    settled = declared;
  }

  /** NaN if the value is missing and its row is to be left out. */
  double read(Line line, int column) {
    double value = line.value(column);
    char found = line.mark(column);
    if (Double.isNaN(value) || (found != 0 && found != mark && declared)) {
      value = unusual(line, column);
    } else if (found != 0) {
      agree(found, line, column);
    } else if (!settled && Math.abs(value) < 1000) {
      bare.set(column);
    }
    if (!(Math.abs(value) < Values.EXACT)) {
      Values.check(file, plain(line.cell(column)), value, () -> line.describe(column), options);
    }
    return value;
  }

  /** Call it after the last cell. A column printed with three decimals has a point in each row. */
  void finish(char separator) {
    boolean mixed = marked.intersects(bare) || (separator == ';' && !bare.isEmpty());
    if (!settled && (mark == ',' || (mark == '.' && mixed))) {
      throw new BadFile(
              file,
              "%s, whose %s may mark decimals or thousands"
                  .formatted(witness, mark == ',' ? "comma" : "point"))
          .advising("give `decimal=comma` or `decimal=point`");
    }
  }

  boolean hasCommas() {
    return mark == ',';
  }

  private void agree(char found, Line line, int column) {
    if (mark == 0) {
      mark = found;
      witness = line.describe(column);
    } else if (found != mark) {
      throw new BadFile(
              file,
              "%s, but %s"
                  .formatted(
                      line.describe(column), declared ? "`decimal` says otherwise" : witness))
          .advising(
              "use one decimal mark, or if the other marks thousands, give `decimal=point` or `decimal=comma`");
    }
    if (!settled) {
      settled = !THOUSANDS.matcher(line.cell(column)).matches();
      marked.set(column);
    }
  }

  /** Without the signs that put digits in groups of three. */
  private String plain(String cell) {
    Matcher grouped = GROUPED.matcher(cell);
    return grouped.matches() && grouped.group(1).charAt(0) != mark
        ? cell.replace(grouped.group(1), "")
        : cell;
  }

  private double unusual(Line line, int column) {
    String cell = line.cell(column);
    String plain = plain(cell);
    if (!plain.equals(cell)) {
      // A point between thousands makes the comma the decimal mark, and the other way round.
      char first = line.mark(column);
      if (first != 0) {
        agree(plain.indexOf(first) >= 0 ? first : first == '.' ? ',' : '.', line, column);
      }
      return Numeral.parse(plain);
    }
    if (Numeral.isMissing(cell)) {
      return Double.NaN;
    }
    if (line.isNumber(column)) {
      throw new BadFile(file, line.describe(column) + ", but `decimal` gives the other mark");
    }
    throw new BadFile(file, line.describe(column) + ", where a finite number such as 0.25 belongs")
        .advising("if the column is no feature, name it with `label` or `ignore`");
  }
}
