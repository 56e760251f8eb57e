package percap.cli.options;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Option;
import percap.internal.options.Options;

/**
 * Every combination of the lists and ranges in a command line.
 *
 * @param varied the options with several values, from the one that changes slowest
 */
public record Sweep(List<Arguments> points, List<String> varied) {
  static final int MOST_POINTS = 100_000;

  /** Keeps decimal arithmetic on a number such as 1e-999999999 from taking forever. */
  private static final int MOST_DECIMALS = 400;

  /** The names of the options that are swept, from the slowest. Fits in 1/N need N to be last. */
  public static List<String> names(List<Option<?>> options) {
    return swept(options).stream().map(Option::name).toList();
  }

  /** The sweep that these points are. */
  public static Sweep recover(List<Arguments> points, List<Option<?>> options) {
    return new Sweep(points, names(options).stream().filter(name -> differ(points, name)).toList());
  }

  /** The order of a sweep whose lists all rise. */
  public static Comparator<Arguments> order(List<Option<?>> options) {
    Comparator<Arguments> order = (_, _) -> 0;
    for (Option<?> option : swept(options)) {
      Function<Arguments, String> text = point -> point.values().getOrDefault(option.name(), "");
      order = order.thenComparing(text.andThen(Sweep::size)).thenComparing(text);
    }
    return order;
  }

  /** Expands the lists and ranges of the options that are swept. */
  public static Sweep of(Arguments given, List<Option<?>> options) {
    return expand(given, swept(options));
  }

  /** The same, in just this order. */
  public static Sweep expand(Arguments given, List<Option<?>> options) {
    List<Arguments> points = List.of(given);
    List<String> varied = new ArrayList<>();
    for (Option<?> option : options) {
      String name = option.name();
      String text = given.values().getOrDefault(name, "");
      if (!option.isSwept() || (!text.contains(",") && !text.contains(":"))) {
        continue;
      }
      int most = MOST_POINTS / points.size();
      List<String> values =
          option.isNumeric() ? numbers(name, text, most) : words(name, text, most);
      if (values.size() > 1) {
        varied.add(name);
      }
      List<Arguments> product = new ArrayList<>();
      for (Arguments point : points) {
        for (String value : values) {
          product.add(point.with(name, value));
        }
      }
      points = product;
    }
    return new Sweep(points, varied);
  }

  /**
   * The options whose values may differ between points. An overlap follows from c and the size, and
   * the default resolution from the rest.
   */
  public List<String> unsteady() {
    List<String> options = new ArrayList<>(varied);
    if (varied.contains("c") || (varied.contains("size") && points.getFirst().has("c"))) {
      options.add("overlap");
    }
    if (!varied.isEmpty() && !points.getFirst().has("resolution")) {
      options.add("resolution");
    }
    points.getFirst().values().keySet().stream()
        .filter(name -> differ(points, name))
        .forEach(options::add);
    return options;
  }

  public List<String> variedBut(String option) {
    return varied.stream().filter(name -> !name.equals(option)).toList();
  }

  private static List<Option<?>> swept(List<Option<?>> options) {
    List<Option<?>> swept = new ArrayList<>(options);
    swept.removeIf(option -> !option.isSwept());
    swept.sort(Comparator.comparing(option -> option.name().equals(Options.N.name())));
    return swept;
  }

  private static boolean differ(List<Arguments> points, String name) {
    String first = points.getFirst().values().get(name);
    return points.stream().anyMatch(point -> !Objects.equals(point.values().get(name), first));
  }

  /** What is missing, as beta is at zero temperature, or no number, counts as the largest. */
  private static double size(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException _) {
      return Double.POSITIVE_INFINITY;
    }
  }

  private static List<String> words(String name, String text, int most) {
    List<String> words = Stream.of(text.split(",", -1)).map(String::strip).toList();
    requireFew(name, words.size(), most);
    return words;
  }

  private static void requireFew(String name, double values, int most) {
    if (values > most) {
      throw new BadParameter(
          name,
          "makes a sweep of more than "
              + MOST_POINTS
              + " points; use fewer values or a larger step");
    }
  }

  private static List<String> numbers(String name, String text, int most) {
    List<String> values = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      String[] parts = item.split(":", -1);
      if (parts.length != 1 && parts.length != 3) {
        throw new BadParameter(
            name, "has the range '" + item + "'; write first:last:step, as in 0:1:0.1");
      }
      BigDecimal first = decimal(name, parts[0]);
      BigDecimal step = parts.length == 1 ? BigDecimal.ONE : decimal(name, parts[2]);
      BigDecimal span =
          parts.length == 1 ? BigDecimal.ZERO : decimal(name, parts[1]).subtract(first);
      if (step.signum() == 0 || span.signum() == -step.signum()) {
        throw new BadParameter(
            name, "has the range " + item + ", whose step never reaches its end");
      }
      double count = span.divide(step, 0, RoundingMode.DOWN).doubleValue() + 1;
      requireFew(name, values.size() + count, most);
      for (int k = 0; k < count; k++) {
        values.add(first.add(step.multiply(BigDecimal.valueOf(k))).toString());
      }
    }
    return values;
  }

  private static BigDecimal decimal(String name, String text) {
    double value = BadParameter.number(name, text);
    BigDecimal exact = new BigDecimal(text.strip());
    return Math.abs(exact.scale()) > MOST_DECIMALS ? BigDecimal.valueOf(value) : exact;
  }
}
