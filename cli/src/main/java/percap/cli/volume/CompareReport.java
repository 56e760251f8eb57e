package percap.cli.volume;

import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import percap.cli.output.Measurements;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.internal.weights.WeightKind;
import percap.io.data.Dataset;
import percap.proof.Verdict;
import percap.statistics.Measured;
import percap.volume.LogVolume;
import percap.volume.Sampled;
import percap.volume.SetDistance;
import percap.volume.SynapticDistance;
import percap.volume.Weighing;

/** The result of {@code compare} as a row, and as a summary to read. */
record CompareReport(List<Dataset> data, Weighing weighing, long seed) {

  private static final List<String> SETS = List.of("a", "b", "both");

  Row row(CompareAnswer answer) {
    SynapticDistance distance = answer.distance();
    int dimension = data.getFirst().samples().dimension();
    List<String> notes = new ArrayList<>();
    data.forEach(set -> set.notes().forEach(note -> notes.add(set.name() + ": " + note)));
    Row row =
        new Row()
            .put("file_a", data.getFirst().name())
            .put("file_b", data.getLast().name())
            .put("n", dimension)
            .putOptions(weighing.describe())
            .put("seed", seed);
    putDistances(row, answer, notes);
    Sampled omega = distance.omega();
    boolean finite = Double.isFinite(omega.value());
    row.put("omega", omega.value())
        .put("omega_stderr", finite ? omega.stderr() : Double.NaN)
        .put("omega_infinite", Double.isInfinite(omega.value()))
        .put("compatible", distance.union().solvable().orElse(null));
    if (weighing.mayGiveBounds()) {
      row.putBounds("omega", omega.measured());
    }
    List<LogVolume> volumes = List.of(distance.first(), distance.second(), distance.union());
    for (int k = 0; k < volumes.size(); k++) {
      row.put(SETS.get(k), row(volumes.get(k)));
      if (k < 2 && weighing.isCold() && volumes.get(k).solvable().equals(Optional.of(false))) {
        notes.add(
            data.get(k).name() + " alone has no solution, so omega is undefined; `beta` gives one");
      }
    }
    notes.addAll(WeightKind.of(weighing.weights()).ties(dimension, weighing.kappa()));
    if (omega.isBounded()) {
      notes.add(Sampled.BOUNDED);
    }
    if (2 * omega.drift() > omega.stderr()) {
      notes.add(Sampled.DRIFTING);
    }
    distance.union().proof().ifPresent(proof -> putProof(row, proof));
    return row.put("read_a", data.getFirst().summary())
        .put("read_b", data.getLast().summary())
        .put("notes", notes);
  }

  private static void putDistances(Row row, CompareAnswer answer, List<String> notes) {
    SetDistance given = answer.rowByRow();
    SetDistance best = answer.matched();
    row.put("d_in", given.inputs())
        .put("d_out", given.outputs())
        .put("d_in_matched", best.inputs())
        .put("d_out_matched", best.outputs());
    if (!answer.paired()) {
      notes.add("the files differ in their number of rows, so they have no d_in and d_out");
    } else if (Double.isNaN(best.inputs())) {
      notes.add("the best matching is left out beyond " + SetDistance.MOST_MATCHED + " rows");
    }
  }

  private Row row(LogVolume volume) {
    Row row =
        new Row()
            .put("solvable", volume.solvable().orElse(null))
            .putMeasured("log_z", volume.logZ().measured());
    if (weighing.mayGiveBounds()) {
      row.putBounds("log_z", volume.logZ().measured());
    }
    return volume.counts().isEmpty() ? row : row.put("solutions", volume.counts().getFirst());
  }

  private static void putProof(Row row, Verdict proof) {
    switch (proof) {
      case Verdict.Separable it ->
          row.put("common_solution", Arrays.stream(it.weights()).boxed().toList());
      case Verdict.NotSeparable it ->
          row.put("multipliers", Arrays.stream(it.multipliers()).boxed().toList());
      case Verdict.Undecided _ -> {}
    }
  }

  static void print(PrintWriter out, Row nested) {
    Row row = nested.flat();
    for (String set : SETS.subList(0, 2)) {
      line(out, "read", row.values.get("file_" + set) + ": " + row.values.get("read_" + set));
    }
    for (String key : List.of("d_in", "d_out")) {
      line(
          out,
          key,
          Text.digits(row.number(key), 6)
              + " row by row; "
              + Text.digits(row.number(key + "_matched"), 6)
              + " under the best matching");
    }
    line(out, "omega", omega(row));
    for (String set : SETS) {
      Object solutions = row.values.get(set + "_solutions");
      line(
          out,
          "ln Z " + set,
          (Boolean.FALSE.equals(row.values.get(set + "_solvable"))
                      && !row.values.containsKey("beta")
                  ? "minus infinity"
                  : number(row, set + "_log_z"))
              + (solutions == null ? "" : ", with " + solutions + " solutions"));
    }
    Text.notes(out, row.notes());
  }

  private static String omega(Row row) {
    if (!Boolean.TRUE.equals(row.values.get("omega_infinite"))) {
      return number(row, "omega") + " for " + row.values.get("weights") + " weights";
    }
    return row.values.get("multipliers") instanceof List<?> multipliers
        ? "infinite: no weights solve both, as multipliers on %d rows prove (see --json)"
            .formatted(multipliers.stream().filter(it -> !it.equals(0.0)).count())
        : "infinite: none of the binary weight vectors solves both";
  }

  private static String number(Row row, String key) {
    Measured found = row.measured(key, key + "_stderr");
    return Double.isNaN(found.value()) && !found.isBounded()
        ? "undefined"
        : Measurements.measured(found, "");
  }
}
