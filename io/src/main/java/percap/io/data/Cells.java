package percap.io.data;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import percap.io.BadFile;
import percap.io.Line;
import percap.io.Numeral;

/** Reads the features of a table, and holds all of them to one decimal mark. */
final class Cells {
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([ '.,])\\d{3}(?:\\1\\d{3})*+(?:(?!\\1)[.,]\\d+)?");

  private final Path file;
  private final Optional<Character> declared;
  private char mark;

  /** The first cell that has a decimal mark. */
  private String witness = "";

  /** Whether some comma cannot be a separator of thousands. */
  private boolean settled;

  Cells(Path file, Optional<Character> declared) {
    this.file = file;
    this.declared = declared;
    mark = declared.orElse('\0');
    settled = declared.isPresent();
  }

  double read(Line line, int column) {
    double value = line.value(column);
    char found = line.mark(column);
    if (Double.isNaN(value) || (found != 0 && found != mark && declared.isPresent())) {
      value = unusual(line, column);
    } else if (found != 0) {
      agree(found, line, column);
    }
    if (!(Math.abs(value) <= Limits.LARGEST)) {
      throw new BadFile(file, line.describe(column) + Limits.objection(value));
    }
    return value;
  }

  /** Call it after the last cell. */
  void finish() {
    if (mark == ',' && !settled) {
      throw new BadFile(
          file,
          witness
              + ", whose comma may mark decimals or thousands; give --decimal comma or --decimal point");
    }
  }

  static boolean isTruth(String cell) {
    return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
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
          "%s, but %s; use one decimal mark, or if the other marks thousands, give --decimal point or --decimal comma"
              .formatted(
                  line.describe(column),
                  declared.isPresent() ? "--decimal says otherwise" : witness));
    }
    settled = settled || found == '.' || !THOUSANDS.matcher(line.cell(column)).matches();
  }

  /** Truth values, and digits in groups of three. */
  private double unusual(Line line, int column) {
    String cell = line.cell(column);
    if (isTruth(cell)) {
      return cell.equalsIgnoreCase("true") ? 1 : 0;
    }
    var grouped = GROUPED.matcher(cell);
    if (grouped.matches() && grouped.group(1).charAt(0) != mark) {
      String plain = cell.replace(grouped.group(1), "");
      if (plain.contains(".") || plain.contains(",")) {
        agree(plain.contains(".") ? '.' : ',', line, column);
      }
      return Numeral.parse(plain);
    }
    if (Numeral.isMissing(cell)) {
      return Double.NaN;
    }
    throw new BadFile(
        file,
        line.describe(column)
            + (line.isNumber(column)
                ? ", but --decimal gives the other mark"
                : ", where a number such as 0.25 belongs; if the column is no feature, name it with --label or --ignore"));
  }
}
