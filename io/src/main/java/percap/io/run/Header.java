package percap.io.run;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;
import percap.ensemble.Realisation;
import percap.internal.records.Outcome;
import percap.internal.records.Outcome.Cost;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.io.BadFile;
import percap.study.Sampling;

/**
 * The columns of a run folder's records, and how a row is written under them and read back. Cells
 * are found by their column's name, so a study may gain readings without a new format.
 */
final class Header {
  /** The cell of a reading that the row's writer did not know. pandas and R read it as missing. */
  private static final String UNRECORDED = "NA";

  private static final String POINT = "point";
  private static final String INSTANCE = "instance";
  private static final String ITERATIONS = "iterations";
  private static final String SECONDS = "seconds";

  /** It comes last, so a row that was cut short anywhere is never taken for a whole one. */
  private static final String BACKEND = "backend";

  private static final Pattern BACKEND_NAME = Pattern.compile("scalar|vector-\\d{3}");

  private final List<String> names;
  private final Map<String, Integer> places = new HashMap<>();
  private final List<Reading> readings;

  /** Each column's reading; null for the others. */
  private final @Nullable Reading[] byColumn;

  private Header(List<String> names, List<Reading> readings) {
    this.names = names;
    this.readings = readings;
    byColumn = new Reading[names.size()];
    for (String name : names) {
      if (places.put(name, places.size()) != null) {
        throw new IllegalArgumentException("has the column " + BadFile.quote(name) + " twice");
      }
    }
    for (Reading reading : readings) {
      if (places.containsKey(reading.name())) {
        byColumn[place(reading.name())] = reading;
      }
    }
  }

  /** The header of a new file. */
  static Header of(List<Reading> readings) {
    List<String> names = new ArrayList<>(List.of(POINT, INSTANCE));
    readings.forEach(reading -> names.add(reading.name()));
    names.addAll(List.of(ITERATIONS, SECONDS, BACKEND));
    return new Header(names, readings);
  }

  static boolean isOne(List<String> cells) {
    return cells.getLast().equals(BACKEND) && cells.contains(INSTANCE);
  }

  /** Throws an {@link IllegalArgumentException} if a column that every release wrote is missing. */
  static Header read(List<String> cells, List<Reading> readings) {
    for (String name : of(readings.stream().filter(Reading::required).toList()).names) {
      if (!cells.contains(name)) {
        throw new IllegalArgumentException(
            "lacks the column " + name + " of the header " + of(readings));
      }
    }
    return new Header(cells, readings);
  }

  /** With the other's columns too. They go before the costs. */
  Header plus(Header other) {
    List<String> all = new ArrayList<>(names);
    all.addAll(
        all.indexOf(ITERATIONS),
        other.names.stream().filter(name -> !names.contains(name)).toList());
    return new Header(all, readings);
  }

  int size() {
    return names.size();
  }

  /** A row of this header, as a line under a wider one. */
  String widened(List<String> cells, Header wider) {
    return wider.names.stream()
        .map(name -> places.containsKey(name) ? cells.get(place(name)) : UNRECORDED)
        .map(cell -> cell.equalsIgnoreCase(UNRECORDED) ? UNRECORDED : cell)
        .collect(Collectors.joining(",", "", "\n"));
  }

  void append(Outcome outcome, int point, StringBuilder lines) {
    Cost cost = outcome.cost();
    for (int column = 0; column < byColumn.length; column++) {
      Reading reading = byColumn[column];
      switch (names.get(column)) {
        case POINT -> lines.append(point);
        case INSTANCE -> lines.append(outcome.task().instance());
        case ITERATIONS -> lines.append(cost.iterations());
        case SECONDS -> lines.append(BigDecimal.valueOf(cost.seconds()).toPlainString());
        case BACKEND -> lines.append(cost.backend());
        default -> lines.append(reading == null ? UNRECORDED : cell(outcome.readings(), reading));
      }
      lines.append(column + 1 < byColumn.length ? ',' : '\n');
    }
  }

  /** Throws an {@link IllegalArgumentException} that says what is wrong with a row. */
  Outcome parse(List<String> cells) {
    if (cells.size() != size() || !BACKEND_NAME.matcher(cells.getLast()).matches()) {
      throw new IllegalArgumentException("does not have the columns " + this);
    }
    Readings found = Readings.NONE;
    for (Reading reading : readings) {
      if (reading.required() || isRecorded(cells, reading.name())) {
        found = with(found, reading, cells);
      }
    }
    Reading telling = found.has(Task.COUNT) ? Task.COUNT : Task.PASS;
    int count = found.has(telling) ? (int) found.number(telling) : 0;
    Task task =
        new Task(
            whole(cells, POINT, Integer.MAX_VALUE),
            whole(cells, INSTANCE, Sampling.MOST_INSTANCES - 1),
            count);
    long iterations = (long) number(cells, ITERATIONS, 0, 1e18);
    return new Outcome(
        task,
        found,
        new Cost(iterations, number(cells, SECONDS, 0, 1e9), cells.getLast().intern(), true));
  }

  @Override
  public String toString() {
    return String.join(",", names);
  }

  private static String cell(Readings found, Reading reading) {
    if (!found.has(reading)) {
      return UNRECORDED;
    }
    if (reading.type() == Reading.Type.COUNTS) {
      return found.counts(reading).stream().map(String::valueOf).collect(Collectors.joining(" "));
    }
    double value = found.number(reading);
    if (Double.isInfinite(value)) {
      return value > 0 ? "inf" : "-inf";
    }
    if (value == (int) value) {
      return Integer.toString((int) value);
    }
    return Double.isNaN(value) ? "" : BadParameter.show(value);
  }

  private boolean isRecorded(List<String> cells, String name) {
    return places.containsKey(name) && !cells.get(place(name)).equalsIgnoreCase(UNRECORDED);
  }

  private Readings with(Readings found, Reading reading, List<String> cells) {
    String name = reading.name();
    String cell = cells.get(place(name));
    int most = Realisation.MOST_PATTERNS + 1;
    return switch (reading.type()) {
      case FLAG -> found.with(reading, whole(cells, name, 1));
      case WHOLE -> found.with(reading, whole(cells, name, most));
      case WHOLE_OR_NONE ->
          found.with(reading, cell.isEmpty() ? Double.NaN : whole(cells, name, most));
      case COUNTS -> found.with(reading, counts(cells, name));
      case NUMBER ->
          found.with(
              reading,
              switch (cell) {
                case "" -> Double.NaN;
                case "inf" -> Double.POSITIVE_INFINITY;
                case "-inf" -> Double.NEGATIVE_INFINITY;
                default -> number(cells, name, -Double.MAX_VALUE, Double.MAX_VALUE);
              });
    };
  }

  private List<Long> counts(List<String> cells, String name) {
    String cell = cells.get(place(name));
    try {
      return cell.isEmpty()
          ? List.of()
          : Arrays.stream(cell.split(" +")).map(Long::parseUnsignedLong).toList();
    } catch (NumberFormatException _) {
      throw badCell(cells, name);
    }
  }

  private int whole(List<String> cells, String name, int most) {
    double value = number(cells, name, 0, most);
    if (value != Math.rint(value)) {
      throw badCell(cells, name);
    }
    return (int) value;
  }

  private double number(List<String> cells, String name, double least, double most) {
    try {
      double value = new BigDecimal(cells.get(place(name))).doubleValue();
      if (value >= least && value <= most) {
        return value;
      }
    } catch (NumberFormatException _) {
      // The message below covers it.
    }
    throw badCell(cells, name);
  }

  private int place(String name) {
    return Objects.requireNonNull(places.get(name));
  }

  private IllegalArgumentException badCell(List<String> cells, String name) {
    return new IllegalArgumentException(
        "has " + BadFile.quote(cells.get(place(name))) + " under " + name);
  }
}
