package percap.internal.forecast;

import java.util.List;
import java.util.Optional;
import percap.ensemble.Arguments;
import percap.internal.formulas.DistanceTheory;
import percap.internal.formulas.DistanceTheory.Range;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;

/**
 * The inverse questions for two sets and spherical weights: given a load and one distance, the
 * other's reach.
 */
final class CriticalDistances {
  private static final List<String> DISTANCES = List.of("d-in", "d-out");
  private static final Range NONE = new Range(Double.NaN, Double.NaN);

  private CriticalDistances() {}

  /** The distance that the ensemble takes and the question leaves open, if it gives the other. */
  static Optional<String> openDistance(Arguments given) {
    return Catalogue.ENTRIES.stream()
        .filter(entry -> entry.name().equalsIgnoreCase(given.text("ensemble")))
        .flatMap(entry -> entry.parameters().stream().map(Option::name))
        .filter(name -> DISTANCES.contains(name) && !given.has(name))
        .findFirst()
        .filter(_ -> DISTANCES.stream().anyMatch(given::has));
  }

  /** Adds an answer for each distance that is given. */
  static void add(TheoryQuery forecast, Arguments given, double load, double kappa) {
    if (given.has("d-out")) {
      double dOut = given.number("d-out");
      add(forecast, "d_in", DistanceTheory.inputRange(dOut, load, kappa), dOut);
    }
    if (given.has("d-in")) {
      double dIn = given.number("d-in");
      add(forecast, "d_out", DistanceTheory.outputRange(dIn, load, kappa), dIn);
    }
  }

  /**
   * The critical value is the end of the range that lies away from the other distance's own side.
   */
  private static void add(TheoryQuery forecast, String key, Optional<Range> found, double other) {
    Range range = found.orElse(NONE);
    boolean open = other <= 0.5 ? range.high() == 1 : range.low() == 0;
    double critical = other <= 0.5 ? range.high() : range.low();
    forecast.answers().put(key + "_critical", open ? Double.NaN : critical);
    forecast.answers().put(key + "_range", range);
    if (range.low() > 0 && range.high() < 1) {
      forecast.notes().add("both ends of " + key + "_range are critical");
    }
    if (key.equals("d_in")
        && ((range.low() == 0 && other > 0) || (range.high() == 1 && other < 1))) {
      forecast
          .notes()
          .add("d_in_range leaves out 0 if any pair is discordant, and 1 if any is concordant");
    }
    if (found.isEmpty()) {
      forecast.notes().add("this load cannot be stored at any " + key);
    }
  }
}
