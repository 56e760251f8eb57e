package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.patterns.Patterns;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/** Margins and verdicts where columns, or single values, differ hugely in size. */
class ScaledDataTest {
  private static final double MARGIN = 0.75;

  /**
   * The first column parts the classes by twice the margin, and rows 0 and 1 differ only there. So
   * the largest margin is known, whatever the other columns hold.
   */
  private static Problem withKnownMargin(String kind, double size, int seed) {
    Random random = new Random(seed);
    int dimension = 4 + 3 * seed;
    double[][] rows = Matrices.normal(random, (seed % 2 == 0 ? 3 : 30) * dimension, dimension);
    int[] labels = Matrices.signs(random, rows.length);
    double[] scales = new double[dimension];
    Arrays.setAll(
        scales,
        j ->
            switch (kind) {
              case "one column" -> j == 1 ? size : 1;
              case "half" -> j % 2 == 1 ? size : 1;
              case "all others" -> size;
              case "graded" -> Math.pow(size, random.nextDouble());
              default -> 1;
            });
    for (int i = 0; i < rows.length; i++) {
      double[] row = rows[i];
      Arrays.setAll(row, j -> row[j] * scales[j]);
      row[0] = labels[i] * (1 + random.nextDouble());
    }
    for (int k = 0; k < (kind.equals("fill values") ? 5 : kind.equals("one value") ? 1 : 0); k++) {
      rows[2 + k][2] = size;
    }
    labels[0] = 1;
    labels[1] = -1;
    rows[1] = rows[0].clone();
    rows[0][0] = MARGIN;
    rows[1][0] = -MARGIN;
    return new Problem(Patterns.of(rows, labels), rows.length, 0, seed % 4 < 2, Domain.SPHERICAL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"one column", "half", "all others", "graded", "one value", "fill values"})
  void theLargestMarginIsRightUpToSizesOf1e12(String kind) {
    for (int seed = 0; seed < 8; seed++) {
      for (double size : new double[] {1e4, 1e7, 1e9, 1e12}) {
        Problem problem = withKnownMargin(kind, size, seed);
        String name = "seed %d, size %s".formatted(seed, size);
        Margin margin = Separability.maximiseMargin(problem);
        assertThat(margin.isTight()).as(name).isTrue();
        assertThat(margin.value()).as(name).isCloseTo(MARGIN, withinPercentage(1e-4));
        assertThat(margin.bound()).as(name).isGreaterThanOrEqualTo(MARGIN);
        expect(Separable.class, problem.withKappa(0.999 * MARGIN), name);
        expect(NotSeparable.class, problem.withKappa(1.001 * MARGIN), name);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"one column", "one value", "fill values"})
  void hugeValuesLeaveEasyDataDecided(String kind) {
    for (int seed = 0; seed < 8; seed++) {
      for (double size : new double[] {1e20, 9.969209968386869e36, -1e90}) {
        expect(Separable.class, withKnownMargin(kind, size, seed), "seed " + seed + ", " + size);
      }
    }
  }

  @Test
  void aBoundAboveKappaRefutesNothingBesideAHugeColumn() {
    double[][] rows = {{1, 1e11}, {-1, 1e11}};
    Problem problem = Problem.of(Patterns.of(rows, new int[] {1, -1})).withBias();
    NotSeparable boundOfOne = new NotSeparable(new double[] {0.5, 0.5});
    assertThat(ProofChecker.proves(boundOfOne, problem.withKappa(1))).isTrue();
    assertThat(ProofChecker.proves(boundOfOne, problem.withKappa(1 - 1e-8))).isFalse();
    assertThat(ProofChecker.proves(boundOfOne, problem.withKappa(0.5))).isFalse();
    expect(Separable.class, problem.withKappa(0.5), "");
  }

  private static void expect(Class<? extends Verdict> kind, Problem problem, String name) {
    Verdict verdict = Separability.decide(problem);
    assertThat(verdict).as(name).isInstanceOf(kind);
    assertThat(ProofChecker.proves(verdict, problem)).as(name).isTrue();
  }
}
