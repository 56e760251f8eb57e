package percap.internal.options;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.Function;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Mix;
import percap.ensemble.OverlapMatrix;
import percap.internal.options.Option.Form;
import percap.internal.weights.WeightKind;

/** The ensembles by name. Front ends know them only through this list. */
public final class Catalogue {
  /** One ensemble: what it is, what it takes, and how to make it with its default inputs. */
  public record Entry(
      String name,
      String description,
      List<Option<?>> parameters,
      Function<Arguments, Ensemble> factory) {}

  public static final Option<Double> D_IN =
      Option.number("d-in", "D", 0, 1, "The share of inputs in which partners differ.").swept();
  public static final Option<Double> D_OUT =
      Option.number("d-out", "D", 0, 1, "The share of pairs with opposite labels.").swept();
  private static final Option<Double> OVERLAP =
      Option.number("overlap", "R", "The overlap of partners, from -1 to 1.").swept();
  private static final Option<Mix> MIX =
      Option.of(
          "mix",
          Form.HISTOGRAM,
          "MIX",
          "Overlaps with their shares: R=share,R=share, or a file of two columns.",
          given -> Mix.parse(given.text("mix")));
  private static final Option<Integer> SIZE =
      Option.whole("size", "M", 1, Ensemble.LARGEST_TUPLE, "Patterns in a tuple.").swept();
  private static final Option<Double> C =
      Option.number(
              "c", "C", "The overlap times the size. Alone, in theory: the limit of large tuples.")
          .swept();
  private static final Option<OverlapMatrix> MATRIX =
      Option.of(
          "overlap-matrix",
          Form.MATRIX,
          "FILE",
          "The overlaps within a tuple.",
          given -> OverlapMatrix.parse(given.text("overlap-matrix")));
  private static final Option<Double> INPUT_BIAS =
      Option.number("input-bias", "MEAN", "The mean input (default 0).").orElse(0.0).swept();
  private static final Option<Double> LABEL_BIAS =
      Option.number("label-bias", "MEAN", "The mean label (default 0).").orElse(0.0).swept();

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
              List.of(D_IN, D_OUT),
              given -> Ensemble.distance(D_IN.read(given), D_OUT.read(given))),
          new Entry(
              "pairs",
              "Lopez's pairs with exact overlaps (gaussian)",
              List.of(OVERLAP, MIX),
              given ->
                  given.either("overlap", "mix").equals("mix")
                      ? Ensemble.pairs(MIX.read(given))
                      : Ensemble.pairs(OVERLAP.read(given))),
          new Entry(
              "tuples",
              "Lopez's tuples with mean overlaps (gaussian)",
              List.of(SIZE, OVERLAP, C, MATRIX),
              Catalogue::tuples),
          new Entry(
              "biased",
              "inputs and labels with a mean; a bias is learned (binary)",
              List.of(INPUT_BIAS, LABEL_BIAS),
              given -> Ensemble.biased(INPUT_BIAS.read(given), LABEL_BIAS.read(given))),
          new Entry(
              "sequence",
              "a sliding window, labelled by the next value (binary)",
              List.of(),
              _ -> Ensemble.sequence()));

  private Catalogue() {}

  /** Every ensemble's parameters, each once. */
  public static List<Option<?>> parameters() {
    SequencedMap<String, Option<?>> all = new LinkedHashMap<>();
    for (Entry entry : ENTRIES) {
      for (Option<?> parameter : entry.parameters()) {
        all.put(parameter.name(), parameter);
      }
    }
    return List.copyOf(all.values());
  }

  /** The options of a command that takes an ensemble: its parameters, inputs and N, and these. */
  public static List<Option<?>> options(Option<?>... others) {
    List<Option<?>> options = new ArrayList<>(parameters());
    options.addAll(List.of(Options.INPUTS, Options.N));
    options.addAll(List.of(others));
    return options;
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
    for (Option<?> parameter : parameters()) {
      if (given.has(parameter.name()) && !own.contains(parameter.name())) {
        String taken = own.isEmpty() ? "no parameters" : "`" + String.join("`, `", own) + "`";
        throw new BadParameter(
            parameter.name(), "does not apply to " + entry.name() + ", which takes " + taken);
      }
    }
    Ensemble ensemble = entry.factory().apply(given);
    WeightKind kind = WeightKind.of(Options.WEIGHTS.read(given));
    return kind.check(
        ensemble.withInputs(Options.INPUTS.find(given).orElse(kind.defaultInputs(ensemble))));
  }

  private static Ensemble tuples(Arguments given) {
    if (given.has("overlap-matrix")) {
      for (String other : List.of("size", "overlap", "c")) {
        given.either("overlap-matrix", other);
      }
      return Ensemble.tuples(MATRIX.read(given));
    }
    if (given.either("overlap", "c").equals("overlap")) {
      return Ensemble.tuples(SIZE.read(given), OVERLAP.read(given));
    }
    return SIZE.isIn(given)
        ? Ensemble.scaledTuples(SIZE.read(given), C.read(given))
        : Ensemble.largeTuples(C.read(given));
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
