package percap.cli.volume;

import percap.patterns.Patterns;
import percap.run.Solver;
import percap.volume.Comparison;
import percap.volume.SetDistance;
import percap.volume.SynapticDistance;

/**
 * What {@code compare} finds.
 *
 * @param rowByRow NaN if the sets differ in their number of rows
 * @param matched under the best matching; NaN also if that is too dear
 */
record CompareAnswer(
    SynapticDistance distance, boolean paired, SetDistance rowByRow, SetDistance matched) {
  private static final SetDistance NONE = new SetDistance(Double.NaN, Double.NaN);

  static CompareAnswer find(Solver solver, Comparison comparison, Patterns first, Patterns second) {
    SynapticDistance distance = comparison.measure(solver);
    if (first.count() != second.count()) {
      return new CompareAnswer(distance, false, NONE, NONE);
    }
    return new CompareAnswer(
        distance,
        true,
        SetDistance.rowByRow(first, second),
        solver.run(() -> SetDistance.matched(first, second)).orElse(NONE));
  }
}
