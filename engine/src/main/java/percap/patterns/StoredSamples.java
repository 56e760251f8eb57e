package percap.patterns;

import java.util.OptionalDouble;
import percap.internal.samples.SampleMatrix;
import percap.internal.samples.SamplesHandle;

/** {@link Samples} as a handle for their storage. */
record StoredSamples(SampleMatrix matrix) implements Samples, SamplesHandle {
  @Override
  public int count() {
    return matrix.count();
  }

  @Override
  public int dimension() {
    return matrix.dimension();
  }

  @Override
  public void row(int row, double[] out) {
    matrix.row(row, out);
  }

  @Override
  public Samples select(int[] rows) {
    return new StoredSamples(matrix.select(rows));
  }

  @Override
  public Samples withRankTolerance(double tolerance) {
    if (!(tolerance >= 0 && tolerance <= MOST_RANK_TOLERANCE)) {
      throw new IllegalArgumentException(
          "the rank tolerance is " + tolerance + "; it must be from 0 to " + MOST_RANK_TOLERANCE);
    }
    return new StoredSamples(new SampleMatrix(matrix, OptionalDouble.of(tolerance)));
  }

  @Override
  public OptionalDouble rankTolerance() {
    return matrix.rankTolerance();
  }

  @Override
  public Patterns labelled(int[] labels) {
    return new StoredPatterns(matrix.labelled(labels));
  }

  @Override
  public String toString() {
    return "Samples[count=" + count() + ", dimension=" + dimension() + "]";
  }
}
