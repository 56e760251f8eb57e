package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.Ensemble;
import percap.patterns.Patterns;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

class SeparabilityTest {
  @Test
  void smallCasesHaveTheirKnownAnswers() {
    double[][] square = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    expect(false, problem(square, -1, 1, 1, -1).withBias());
    expect(true, problem(square, -1, -1, -1, 1).withBias());
    expect(false, problem(square, -1, -1, -1, 1));
    expect(true, problem(square, -1, -1, -1, -1).withBias().withKappa(100));
    expect(true, problem(new double[][] {{1, 2}, {1, 2}, {-1, -2}}, 1, 1, -1));
    expect(false, problem(new double[][] {{1, 2}, {1, 2}}, 1, -1).withBias());
    expect(false, problem(new double[][] {{0, 0}}, 1));
    expect(false, problem(new double[][] {{1, 0}, {-1, 0}, {0, 1}}, 1, 1, 1));
  }

  @Test
  void theBiasDoesNotCountInTheMargin() {
    Problem line = problem(new double[][] {{9}, {11}, {14}}, -1, 1, 1).withBias();
    expect(true, line.withKappa(1 - 1e-7));
    expect(false, line.withKappa(1));
  }

  @Test
  void tiesAreNotSeparable() {
    Problem orthogonal =
        problem(
            new double[][] {{1, 1, 1, 1}, {1, 1, -1, -1}, {1, -1, 1, -1}, {1, -1, -1, 1}},
            1,
            1,
            1,
            1);
    expect(false, orthogonal.withKappa(1));
    expect(true, orthogonal.withKappa(1 - 1e-8));
  }

  /** Built backwards: a set that is not separable, lifted by a known height in a new direction. */
  @Tag("backend")
  @ParameterizedTest
  @ValueSource(doubles = {1e-3, 1e-6, 1e-8, 0})
  void marginsFarBelowTheRootOfTheRoundingErrorAreResolved(double height) {
    for (int seed = 0; seed < 5; seed++) {
      Random random = new Random(seed);
      double[][] rows = new double[120][30];
      double[] mirror = random.doubles(30, -1, 1).toArray();
      for (double[] row : rows) {
        Arrays.setAll(row, j -> j == 0 ? height : random.nextGaussian());
        double along = 2 * dot(row, mirror) / dot(mirror, mirror);
        Arrays.setAll(row, j -> row[j] - along * mirror[j]);
      }
      Problem problem = problem(rows, IntStream.generate(() -> 1).limit(120).toArray());
      expect(height > 0, problem);
      expect(false, problem.withKappa(height));
    }
  }

  @ParameterizedTest
  @CsvSource({"3000,20,false", "1500,150,false", "30,4000,true", "1,1,true"})
  void tallAndWideSetsAreDecided(int count, int dimension, boolean separable) {
    Problem problem = Problem.of(Ensemble.independent().at(dimension).draw(1, 0, count));
    expect(separable, problem);
    expect(separable, problem.withBias());
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-60, 1e-20, 1e25, 1e90})
  void theOverallScaleDoesNotMatter(double scale) {
    Random random = new Random(5);
    double[][] rows = new double[50][];
    Arrays.setAll(rows, _ -> random.doubles(10, -scale, scale).toArray());
    expect(
        true,
        problem(rows, Arrays.stream(rows).mapToInt(row -> row[0] > row[1] ? 1 : -1).toArray()));
    expect(false, problem(rows, random.ints(50, 0, 2).map(bit -> 2 * bit - 1).toArray()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"column", "small column", "rows", "row", "offset"})
  void unitsDoNotDecideTheVerdict(String change) {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      boolean bias = seed % 2 == 0 || change.equals("offset");
      double[] teacher = random.doubles(10, -1, 1).toArray();
      double[][] rows = new double[80][];
      Arrays.setAll(rows, _ -> random.doubles(10, -1, 1).toArray());
      int[] taught = Arrays.stream(rows).mapToInt(row -> dot(row, teacher) > 0 ? 1 : -1).toArray();
      int[] shuffled = random.ints(80, 0, 2).map(bit -> 2 * bit - 1).toArray();
      for (int i = 0; i < rows.length; i++) {
        double[] row = rows[i];
        double scale =
            (change.equals("rows") && i % 2 == 0) || (change.equals("row") && i == 7) ? 1e12 : 1;
        Arrays.setAll(row, j -> scale * row[j]);
        row[3] *= change.equals("column") ? 1e12 : change.equals("small column") ? 1e-12 : 1;
        row[3] += change.equals("offset") ? 1.7e9 : 0;
      }
      Problem separable = new Problem(Patterns.of(rows, taught), 80, 0, bias, Domain.SPHERICAL);
      expect(true, separable);
      assertThat(Separability.threshold(separable).low()).isEqualTo(80);
      expect(false, new Problem(Patterns.of(rows, shuffled), 80, 0, bias, Domain.SPHERICAL));
    }
  }

  /** Small integers of low rank: repeats, opposites, zero rows and ties all the time. */
  @Test
  void degenerateSetsAgreeWithOjAlgo() {
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      int dimension = random.nextInt(1, 9);
      int rank = random.nextInt(1, dimension + 1);
      double[][] mixing = new double[dimension][];
      Arrays.setAll(mixing, _ -> random.ints(rank, -1, 2).asDoubleStream().toArray());
      double[][] rows = new double[random.nextInt(1, 3 * rank + 2)][dimension];
      for (double[] row : rows) {
        double[] hidden = random.ints(rank, -2, 3).asDoubleStream().toArray();
        Arrays.setAll(row, j -> dot(mixing[j], hidden));
      }
      Patterns patterns =
          Patterns.of(rows, random.ints(rows.length, 0, 2).map(bit -> 2 * bit - 1).toArray());
      Problem problem =
          new Problem(patterns, rows.length, 0.5 * (seed % 3), seed % 2 == 0, Domain.SPHERICAL);
      expect(ReferenceSolver.isSeparable(problem), problem);
    }
  }

  private static void expect(boolean separable, Problem problem) {
    Verdict verdict = Separability.decide(problem);
    assertThat(verdict)
        .as("%s", problem)
        .isInstanceOf(separable ? Separable.class : NotSeparable.class);
    assertThat(ProofChecker.proves(verdict, problem)).isTrue();
  }

  private static Problem problem(double[][] rows, int... labels) {
    return Problem.of(Patterns.of(rows, labels));
  }

  private static double dot(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(j -> x[j] * y[j]).sum();
  }
}
