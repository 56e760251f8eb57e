package percap.cli.options;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;

/**
 * Every combination of the lists and ranges in a command line.
 *
 * @param varied the options with several values, from the one that changes slowest
 */
public record Sweep(List<Arguments> points, List<String> varied) {
  static final int MOST_POINTS = 100_000;

  /** Keeps decimal arithmetic on a number such as 1e-999999999 from taking forever. */
  private static final int MOST_DECIMALS = 400;

  private static final String[] EXPERIMENT_OPTIONS = {"kappa", "max-epochs", "n"};

  /** Expands the options of {@code capacity}. N changes fastest, which fits in 1/N rely on. */
  public static Sweep ofExperiments(Arguments given) {
    return of(given, EXPERIMENT_OPTIONS);
  }

  /** The sweep that these experiments are. */
  public static Sweep recover(List<Capacity> experiments) {
    List<Arguments> points = experiments.stream().map(it -> Arguments.of(it.describe())).toList();
    List<String> varied = options(EXPERIMENT_OPTIONS);
    varied.removeIf(
        name -> points.stream().map(point -> point.values().get(name)).distinct().count() < 2);
    return new Sweep(points, varied);
  }

  private static List<String> options(String... others) {
    List<String> names = new ArrayList<>();
    for (Option parameter : Catalogue.parameters()) {
      if (parameter.isNumeric()) {
        names.add(parameter.name());
      }
    }
    names.addAll(List.of(others));
    return names;
  }

  /** Expands the ensembles' numeric options, and then the others named. */
  public static Sweep of(Arguments given, String... others) {
    List<String> names = options(others);
    names.removeIf(name -> !given.has(name));

    List<Arguments> points = List.of(given);
    List<String> varied = new ArrayList<>();
    for (String name : names) {
      List<String> values = values(name, given.text(name), MOST_POINTS / points.size());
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
    Set<String> resolutions =
        points.stream()
            .map(point -> point.values().getOrDefault("resolution", ""))
            .collect(Collectors.toSet());
    if (resolutions.size() > 1 || (!varied.isEmpty() && resolutions.contains(""))) {
      options.add("resolution");
    }
    return options;
  }

  private static List<String> values(String name, String text, int most) {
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
      if (values.size() + count > most) {
        throw new BadParameter(
            name,
            "makes a sweep of more than "
                + MOST_POINTS
                + " points; use fewer values or a larger step");
      }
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
