package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.patterns.Patterns;
import percap.proof.Problem;

/** The proofs of a threshold hold for the caller's own values, whatever the search did to them. */
class ThresholdProofsTest {
  @ParameterizedTest
  @ValueSource(strings = {"plain", "signs", "counts", "scaled", "offset", "correlated", "low rank"})
  void bothEndsAreProvedOnTheCallersProblem(String kind) {
    for (int seed = 0; seed < 12; seed++) {
      Problem plain = problem(kind, 3 + 4 * seed, new Random(seed));
      for (double kappa : new double[] {0, 1e-3, 0.3}) {
        Problem problem = (seed % 2 == 0 ? plain : plain.withBias()).withKappa(kappa);
        assertThat(ThresholdProofs.proved(problem).isExact())
            .as("seed %d, kappa %s", seed, kappa)
            .isTrue();
      }
    }
  }

  @Test
  void aMarginBelowTheRoundingGetsNoClaimWithoutItsProof() {
    for (int seed = 0; seed < 12; seed++) {
      Problem problem = problem("low rank", 6 + seed, new Random(seed));
      assertThat(ThresholdProofs.proved(problem.withKappa(1e-20)).low())
          .isLessThanOrEqualTo(Separability.threshold(problem).low());
    }
  }

  @Test
  void aSlowSearchOfCorrelatedColumnsProvesBothEnds() {
    assertThat(ThresholdProofs.proved(problem("correlated", 220, new Random(1))).isExact())
        .isTrue();
  }

  @Test
  void anEndThatIsNotThereHasNoProof() {
    Problem problem = problem("plain", 20, new Random(1));
    Threshold open = ThresholdProofs.proved(problem.prefix(10));
    assertThat(open.low()).isEqualTo(10);
    assertThat(open.highProof()).isEmpty();
    Threshold none = ThresholdProofs.proved(problem.withKappa(100));
    assertThat(none.high()).hasValue(1);
    assertThat(none.lowProof()).isEmpty();
  }

  private static Problem problem(String kind, int dimension, Random random) {
    double[][] rows = Matrices.normal(random, 3 * dimension + 30, dimension);
    double[][] mixing = Matrices.normal(random, dimension, dimension);
    for (double[] row : rows) {
      double[] given = row.clone();
      Arrays.setAll(
          row,
          j ->
              switch (kind) {
                case "signs" -> Math.signum(given[j]);
                case "counts" -> Math.rint(3 * Math.abs(given[j]));
                case "scaled" -> given[j] * Math.pow(10, j % 7 - 2);
                case "offset" -> given[j] + 100;
                case "correlated" -> mixed(given, mixing[j], dimension, 1.5);
                case "low rank" -> (float) mixed(given, mixing[j], dimension / 3 + 1, 0);
                default -> given[j];
              });
    }
    return Problem.of(Patterns.of(rows, Matrices.signs(random, rows.length)));
  }

  /** A sum of the first so many sources, whose sizes fall by a power law. */
  private static double mixed(double[] sources, double[] weights, int rank, double exponent) {
    double sum = 0;
    for (int k = 0; k < rank; k++) {
      sum += weights[k] * sources[k] / Math.pow(k + 1, exponent);
    }
    return sum;
  }
}
