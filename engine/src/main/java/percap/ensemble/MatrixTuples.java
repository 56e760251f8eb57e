package percap.ensemble;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import percap.internal.formulas.MatrixTheory;
import percap.internal.handles.Handles;
import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.PatternBuilder;
import percap.internal.matrix.RealPatterns;
import percap.patterns.Patterns;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/**
 * Tuples with one label, whose members' entries have any covariance (López 15). Binary entries are
 * the signs of normals with the covariance sin(pi C / 2).
 */
final class MatrixTuples implements BuiltIn {
  private final OverlapMatrix matrix;
  private final Inputs inputs;
  private final double[][] mixing;

  MatrixTuples(OverlapMatrix matrix, Inputs inputs) {
    this.matrix = matrix;
    this.inputs = inputs;
    mixing =
        inputs == Inputs.GAUSSIAN
            ? matrix.factor
            : matrix
                .signFactor()
                .orElseThrow(() ->
                    new BadParameter(
                        "overlap-matrix",
                        "has overlaps that the signs of normal numbers cannot have; use `inputs=gaussian`"));
  }

  @Override
  public String name() {
    return "tuples";
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    return new LinkedHashMap<>(Map.of("overlap-matrix", matrix.toString()));
  }

  @Override
  public Inputs inputs() {
    return inputs;
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    return new MatrixTuples(matrix, inputs);
  }

  @Override
  public double loadLimit() {
    return 16.0 * matrix.size();
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    PatternBuilder builder =
        inputs == Inputs.BINARY
            ? new BitPatterns.Builder(patterns, dimension)
            : new RealPatterns.Builder(patterns, dimension);
    int size = matrix.size();
    Draws.tuples(
        streams,
        size,
        patterns,
        dimension,
        inputs,
        () -> {
          double[][] normals = new double[Math.min(size, patterns)][dimension];
          double[] input = new double[dimension];
          return (random, label, start, members) -> {
            for (int k = 0; k < members; k++) {
              Draws.normals(random, normals[k]);
              Arrays.fill(input, 0);
              for (int source = 0; source <= k; source++) {
                Draws.mix(mixing[k][source], normals[source], 1, input);
              }
              builder.set(start + k, input, label);
            }
          };
        });
    return Handles.wrap(builder.build());
  }

  @Override
  public Optional<Prediction> capacity(double kappa) {
    return Optional.of(MatrixTheory.capacity(matrix.overlaps, matrix.factor, kappa));
  }

  @Override
  public Optional<SeparationLaw> law(int dimension) {
    return MatrixTheory.cone(matrix.overlaps)
        .map(cone -> new SeparationLaw(dimension, matrix.size(), cone));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof MatrixTuples that
        && matrix.equals(that.matrix)
        && inputs == that.inputs;
  }

  @Override
  public int hashCode() {
    return 31 * matrix.hashCode() + inputs.toString().hashCode();
  }

  @Override
  public String toString() {
    return "MatrixTuples[matrix=" + matrix + ", inputs=" + inputs + "]";
  }
}
