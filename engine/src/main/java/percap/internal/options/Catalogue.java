package percap.internal.options;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.Function;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.EqualTuples;
import percap.ensemble.Inputs;
import percap.ensemble.LargeTuples;
import percap.ensemble.Mix;
import percap.ensemble.OverlapMatrix;
import percap.ensemble.Weights;
import percap.internal.options.Option.Form;

/** The ensembles by name. Front ends know them only through this list. */
public final class Catalogue {
  /** One ensemble: what it is, what it takes, and how to make it with its default inputs. */
  public record Entry(
      String name,
      String description,
      List<Option> parameters,
      Function<Arguments, Ensemble> factory) {}

  private static final Option OVERLAP =
      Option.number("overlap", "R", "The overlap of partners, from -1 to 1.");

  public static final List<Entry> ENTRIES =
      List.of(
          new Entry(
              "independent",
              "independent patterns (binary)",
              List.of(),
              _ -> Ensemble.independent()),
          new Entry(
              "distance",
              "Borra's two sets, counted in pairs (binary)",
              List.of(
                  Option.number("d-in", "D", "The share of inputs in which partners differ."),
                  Option.number("d-out", "D", "The share of pairs with opposite labels.")),
              given -> Ensemble.distance(given.number("d-in"), given.number("d-out"))),
          new Entry(
              "pairs",
              "Lopez's pairs with exact overlaps (gaussian)",
              List.of(
                  OVERLAP,
                  new Option(
                      "mix",
                      Form.HISTOGRAM,
                      "MIX",
                      "Overlaps with their shares: R=share,R=share, or a file of two columns.")),
              given ->
                  given.either("overlap", "mix").equals("mix")
                      ? Ensemble.pairs(Mix.parse(given.text("mix")))
                      : Ensemble.pairs(given.number("overlap"))),
          new Entry(
              "tuples",
              "Lopez's tuples with mean overlaps (gaussian)",
              List.of(
                  new Option("size", Form.WHOLE, "M", "Patterns in a tuple."),
                  OVERLAP,
                  Option.number(
                      "c",
                      "C",
                      "The overlap times the size. Alone, in theory: the limit of large tuples."),
                  new Option(
                      "overlap-matrix", Form.MATRIX, "FILE", "The overlaps within a tuple.")),
              Catalogue::tuples),
          new Entry(
              "biased",
              "inputs and labels with a mean; a bias is learned (binary)",
              List.of(
                  Option.number("input-bias", "MEAN", "The mean input (default 0)."),
                  Option.number("label-bias", "MEAN", "The mean label (default 0).")),
              given ->
                  Ensemble.biased(given.number("input-bias", 0), given.number("label-bias", 0))),
          new Entry(
              "sequence",
              "a sliding window, labelled by the next value (binary)",
              List.of(),
              _ -> Ensemble.sequence()));

  private Catalogue() {}

  /** Every ensemble's parameters, each once. */
  public static List<Option> parameters() {
    SequencedMap<String, Option> all = new LinkedHashMap<>();
    for (Entry entry : ENTRIES) {
      for (Option parameter : entry.parameters()) {
        all.put(parameter.name(), parameter);
      }
    }
    return List.copyOf(all.values());
  }

  /** Writes an ensemble down: {@code ensemble}, its parameters, and {@code inputs}. */
  public static SequencedMap<String, Object> describe(Ensemble ensemble) {
    SequencedMap<String, Object> description = new LinkedHashMap<>();
    description.put("ensemble", ensemble.name());
    description.putAll(ensemble.parameters());
    description.put("inputs", ensemble.inputs().toString());
    return description;
  }

  /**
   * Reads what {@link #describe} writes. {@code inputs} may be missing; {@code weights} may change
   * its default.
   */
  public static Ensemble read(Arguments given) {
    Entry entry = entry(given.text("ensemble"));
    List<String> own = entry.parameters().stream().map(Option::name).toList();
    for (Option parameter : parameters()) {
      if (given.has(parameter.name()) && !own.contains(parameter.name())) {
        String taken = own.isEmpty() ? "no parameters" : "--" + String.join(", --", own);
        throw new BadParameter(
            parameter.name(), "does not apply to " + entry.name() + ", which takes " + taken);
      }
    }
    Ensemble ensemble = entry.factory().apply(given);
    Weights weights = Weights.read(given);
    Inputs usual = weights == Weights.BINARY ? Inputs.BINARY : ensemble.inputs();
    return weights.check(
        ensemble.withInputs(
            given.has("inputs") ? given.choice("inputs", List.of(Inputs.values())) : usual));
  }

  private static Ensemble tuples(Arguments given) {
    if (given.has("overlap-matrix")) {
      for (String other : List.of("size", "overlap", "c")) {
        given.either("overlap-matrix", other);
      }
      return Ensemble.tuples(OverlapMatrix.parse(given.text("overlap-matrix")));
    }
    if (given.either("overlap", "c").equals("overlap")) {
      return Ensemble.tuples(given.whole("size", 1, EqualTuples.LARGEST), given.number("overlap"));
    }
    return given.has("size")
        ? EqualTuples.scaled(given.whole("size", 1, EqualTuples.LARGEST), given.number("c"))
        : new LargeTuples(given.number("c"), Inputs.GAUSSIAN);
  }

  private static Entry entry(String name) {
    for (Entry entry : ENTRIES) {
      if (entry.name().equals(name.toLowerCase(Locale.ROOT))) {
        return entry;
      }
    }
    String names = ENTRIES.stream().map(Entry::name).collect(joining(", "));
    throw new BadParameter("ensemble", "is '" + name + "'; choose one of " + names);
  }
}
