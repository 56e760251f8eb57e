package percap.io.run;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import percap.ensemble.BadParameter;
import percap.ensemble.Realisation;
import percap.internal.study.Outcome;
import percap.internal.study.Outcome.Bracket;
import percap.internal.study.Outcome.Cost;
import percap.internal.study.Outcome.Readings;
import percap.internal.study.Outcome.Trial;
import percap.internal.study.Task;
import percap.io.BadFile;
import percap.study.Sampling;

/**
 * The lines of a run folder's {@code instances.csv}. Each ends in the name of a back end, so a line
 * that was cut short anywhere is never taken for a whole one.
 */
public enum Records {
  BRACKETS("point,instance,low,high,undecided,iterations,seconds,backend"),
  TRIALS("point,instance,count,learned,iterations,seconds,backend"),
  VOLUMES(
      "point,instance,solvable,log_z,log_z_stderr,log_z_drift,errors,errors_stderr,errors_drift,"
          + "omega,omega_stderr,omega_drift,counts,iterations,seconds,backend"),
  TRANSFERS(
      "point,instance,solvable,d_out_gibbs,d_out_max_margin,counts,iterations,seconds,backend");

  public static final String FILE = "instances.csv";

  private static final Pattern BACKEND = Pattern.compile("scalar|vector-\\d{3}");

  final String header;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  Records(String header) {
    this.header = header;
    names = List.of(header.split(",", -1));
  }

  /** What is to be mended at the end of a file before more is added to it. */
  record Tail(boolean headless, boolean torn) {}

  static Records of(String command, Point point) {
    return switch (command) {
      case "volume" -> VOLUMES;
      case "transfer" -> TRANSFERS;
      default -> point.options().containsKey("max-epochs") ? TRIALS : BRACKETS;
    };
  }

  static void append(Outcome outcome, int point, StringBuilder lines) {
    lines.append(point).append(',').append(outcome.task().instance()).append(',');
    switch (outcome) {
      case Bracket it ->
          lines
              .append(it.low())
              .append(it.high() == Bracket.OPEN ? "," : "," + it.high())
              .append(it.undecided() ? ",1," : ",0,");
      case Trial it -> lines.append(it.task().count()).append(it.learned() ? ",1," : ",0,");
      case Readings it -> {
        it.values().forEach(value -> lines.append(cell(value)).append(','));
        lines.append(it.counts().stream().map(String::valueOf).collect(joining(" "))).append(',');
      }
    }
    Cost cost = outcome.cost();
    lines.append(cost.iterations()).append(',');
    lines.append(BigDecimal.valueOf(cost.seconds()).toPlainString()).append(',');
    lines.append(cost.backend()).append('\n');
  }

  private static String cell(double value) {
    if (Double.isInfinite(value)) {
      return value > 0 ? "inf" : "-inf";
    }
    return Double.isNaN(value) ? "" : BadParameter.show(value);
  }

  /**
   * Reads every record. Only the last line may be damaged, as by a crash.
   *
   * @param outcomes may throw {@link IllegalArgumentException} to say what is wrong with a record
   */
  Tail read(Path file, BufferedReader lines, Consumer<Outcome> outcomes) throws IOException {
    boolean headless = true;
    BadFile damage = null;
    long row = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      row++;
      List<String> cells = cells(line);
      if (cells.stream().allMatch(String::isEmpty)) {
        continue;
      }
      if (damage != null) {
        throw damage;
      }
      if (String.join(",", cells).equals(header)) {
        headless = false;
        continue;
      }
      Outcome outcome;
      try {
        outcome = parse(cells, headless);
      } catch (IllegalArgumentException e) {
        damage = new BadFile(file, "row " + row + " " + e.getMessage() + "; mend or delete it");
        // A crash can leave only the start of the header. Any other first line is someone's own.
        if (headless && !header.startsWith(line.replace("\0", ""))) {
          throw damage;
        }
        continue;
      }
      try {
        outcomes.accept(outcome);
      } catch (IllegalArgumentException e) {
        throw new BadFile(file, "row " + row + " " + e.getMessage());
      }
    }
    return new Tail(headless, damage != null);
  }

  /** As a spreadsheet may have saved them: with quotes, and another separator or letter case. */
  private static List<String> cells(String line) {
    String separator = line.contains(";") ? ";" : line.contains("\t") ? "\t" : ",";
    return Arrays.stream(line.replace("\"", "").replace("\uFEFF", "").split(separator))
        .map(cell -> cell.strip().replace(',', '.').toLowerCase(Locale.ROOT))
        .toList();
  }

  private Outcome parse(List<String> cells, boolean headless) {
    if (headless) {
      throw new IllegalArgumentException("is not the header " + header);
    }
    int last = names.size() - 1;
    if (cells.size() != last + 1 || !BACKEND.matcher(cells.get(last)).matches()) {
      throw new IllegalArgumentException("does not have the columns " + header);
    }
    long iterations = (long) number(cells, last - 2, 0, 1e18);
    Cost cost =
        new Cost(iterations, number(cells, last - 1, 0, 1e9), cells.get(last).intern(), true);
    int point = whole(cells, 0, Integer.MAX_VALUE);
    int instance = whole(cells, 1, Sampling.MOST_INSTANCES - 1);
    if (this == VOLUMES || this == TRANSFERS) {
      List<Double> values = IntStream.range(2, last - 3).mapToObj(k -> reading(cells, k)).toList();
      return new Readings(new Task(point, instance, 0), values, counts(cells, last - 3), cost);
    }
    int count = whole(cells, 2, Realisation.MOST_PATTERNS);
    if (this == TRIALS) {
      return new Trial(new Task(point, instance, count), whole(cells, 3, 1) == 1, cost);
    }
    int high =
        cells.get(3).isEmpty() ? Bracket.OPEN : whole(cells, 3, Realisation.MOST_PATTERNS + 1);
    if (high <= count) {
      throw new IllegalArgumentException("has a high end that is not above its low end");
    }
    return new Bracket(new Task(point, instance, 0), count, high, whole(cells, 4, 1) == 1, cost);
  }

  private double reading(List<String> cells, int column) {
    return switch (cells.get(column)) {
      case "" -> Double.NaN;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      default -> number(cells, column, -1e300, 1e300);
    };
  }

  private List<Long> counts(List<String> cells, int column) {
    String cell = cells.get(column);
    try {
      return cell.isEmpty()
          ? List.of()
          : Arrays.stream(cell.split(" +")).map(Long::parseUnsignedLong).toList();
    } catch (NumberFormatException _) {
      throw badCell(cells, column);
    }
  }

  private int whole(List<String> cells, int column, int most) {
    double value = number(cells, column, 0, most);
    if (value != Math.rint(value)) {
      throw badCell(cells, column);
    }
    return (int) value;
  }

  private double number(List<String> cells, int column, double least, double most) {
    try {
      double value = new BigDecimal(cells.get(column)).doubleValue();
      if (value >= least && value <= most) {
        return value;
      }
    } catch (NumberFormatException _) {
      // The message below covers it.
    }
    throw badCell(cells, column);
  }

  private IllegalArgumentException badCell(List<String> cells, int column) {
    return new IllegalArgumentException(
        "has '" + cells.get(column) + "' under " + names.get(column));
  }
}
