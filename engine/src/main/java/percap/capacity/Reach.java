package percap.capacity;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Catalogue;
import percap.ensemble.Ensemble;
import percap.theory.DistanceTheory;
import percap.theory.DistanceTheory.Range;

/**
 * The inverse questions of the distance ensemble: given a load and one distance, the other's reach.
 */
final class Reach {
  private static final Range NONE = new Range(Double.NaN, Double.NaN);

  private Reach() {}

  static void add(Forecast forecast, Arguments given, double kappa) {
    double load = BadParameter.within("alpha", given.number("alpha"), 1e-9, 1e9);
    Map<String, String> complete = new HashMap<>(given.values());
    if (given.text("ensemble").equalsIgnoreCase("distance")) {
      List.of("d-in", "d-out").forEach(name -> complete.putIfAbsent(name, "0.5"));
    }
    Ensemble ensemble = Catalogue.read(new Arguments(complete));
    if (given.has("n") || !(given.has("d-in") || given.has("d-out"))) {
      throw new BadParameter(
          "alpha", "works with the distance ensemble, --d-in or --d-out, and no -n");
    }
    if (given.has("d-in") && given.has("d-out")) {
      forecast.addCapacity(ensemble, kappa);
    } else {
      forecast.question().putAll(Catalogue.describe(ensemble));
      forecast.question().remove(given.has("d-in") ? "d-out" : "d-in");
      forecast.question().put("kappa", kappa);
      forecast.answers().put("unit", ensemble.unit().toString());
    }
    forecast.question().put("alpha", load);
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
  private static void add(Forecast forecast, String key, Optional<Range> found, double other) {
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
