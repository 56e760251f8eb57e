package percap.ensemble;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.Function;

/** The ensembles by name. Front ends know them only through this list. */
public final class Catalogue {
  /** One ensemble: what it is, what it takes, and how to make it with its default inputs. */
  public record Entry(
      String name,
      String description,
      List<Parameter> parameters,
      Function<Arguments, Ensemble> factory) {}

  private static final Parameter OVERLAP =
      Parameter.number("overlap", "R", "The overlap of partners, from -1 to 1.");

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
                  Parameter.number("d-in", "D", "The share of inputs in which partners differ."),
                  Parameter.number("d-out", "D", "The share of pairs with opposite labels.")),
              given -> Ensemble.distance(given.number("d-in"), given.number("d-out"))),
          new Entry(
              "pairs",
              "Lopez's pairs with a fixed overlap (gaussian)",
              List.of(OVERLAP),
              given -> Ensemble.pairs(given.number("overlap"))));

  private Catalogue() {}

  /** Every ensemble's parameters, each once. */
  public static List<Parameter> parameters() {
    SequencedMap<String, Parameter> all = new LinkedHashMap<>();
    for (Entry entry : ENTRIES) {
      for (Parameter parameter : entry.parameters()) {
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

  /** Reads what {@link #describe} writes. {@code inputs} may be missing. */
  public static Ensemble read(Arguments given) {
    Entry entry = entry(given.text("ensemble"));
    List<String> own = entry.parameters().stream().map(Parameter::name).toList();
    for (Parameter parameter : parameters()) {
      if (given.has(parameter.name()) && !own.contains(parameter.name())) {
        String taken = own.isEmpty() ? "no parameters" : "--" + String.join(", --", own);
        throw new BadParameter(
            parameter.name(), "does not apply to " + entry.name() + ", which takes " + taken);
      }
    }
    Ensemble ensemble = entry.factory().apply(given);
    return given.has("inputs")
        ? ensemble.withInputs(given.choice("inputs", List.of(Inputs.values())))
        : ensemble;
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
