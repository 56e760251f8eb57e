package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/** A linear layer must give the answers of its inputs, however its outputs were rounded. */
class RankTest {
  private static DoubleUnaryOperator rounding(String format) {
    return switch (format) {
      case "float64" -> value -> value;
      case "float32" -> value -> (float) value;
      case "float16" -> value -> Float.float16ToFloat(Float.floatToFloat16((float) value));
      case "bfloat16" ->
          value -> Float.intBitsToFloat((Float.floatToIntBits((float) value) + 0x8000) & ~0xffff);
      case "bfloat16 of hundreds" -> value -> rounding("bfloat16").applyAsDouble(300 * value);
      case "printed float16" -> value -> shortestHalf(rounding("float16").applyAsDouble(value));
      case "%.4f as float32", "%.5g as float32" ->
          value -> (float) rounding(format.substring(0, 4)).applyAsDouble(value);
      case "%.6g in other units" -> value -> rounding("%.6g").applyAsDouble(value) * 1e-3;
      case "%.6g in tiny units" -> value -> rounding("%.6g").applyAsDouble(value) * 1e-12;
      default -> value -> Double.parseDouble(String.format(Locale.ROOT, format, value));
    };
  }

  /** The shortest decimal that tells a float16, as NumPy and pandas print it. */
  private static double shortestHalf(double half) {
    return IntStream.rangeClosed(1, 5)
        .mapToDouble(digits -> new BigDecimal(half).round(new MathContext(digits)).doubleValue())
        .filter(decimal -> rounding("float16").applyAsDouble(decimal) == half)
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bfloat16 of hundreds",
        "printed float16",
        "%.4f as float32",
        "%.5g as float32",
        "%.6g in other units",
        "%.6g in tiny units"
      })
  void aRoundingShowsThroughLaterConversions(String format) {
    Random random = new Random(8);
    double[][] outputs = layer(random, 120, 10, 50);
    assertThat(Rank.of(Samples.of(Matrices.map(outputs, rounding(format))), false).value())
        .isEqualTo(10);
  }

  @Test
  void shortDecimalsAndScaledIntegersAreExact() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      double[][] outputs = layer(random, 120, 20, 50);
      for (DoubleUnaryOperator exact :
          List.<DoubleUnaryOperator>of(
              rounding("%.2f"),
              rounding("%.4g"),
              x -> Math.rint(20 * x) / 256,
              x -> Math.rint(100 * x) / 2048)) {
        assertThat(Rank.of(Samples.of(Matrices.map(outputs, exact)), false).value())
            .as("seed " + seed)
            .isEqualTo(50);
      }
    }
  }

  /** Among sums of two embeddings, any four rows of a 2 by 2 design can tie as an exclusive or. */
  @ParameterizedTest
  @ValueSource(strings = {"float64", "float32", "float16", "bfloat16", "%.6g", "%.5f"})
  void roundingDoesNotPartClassesThatTouch(String format) {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      int levels = 2 + seed;
      double[][] code = new double[levels * levels][2 * levels];
      for (int i = 0; i < code.length; i++) {
        code[i][i / levels] = 1;
        code[i][levels + i % levels] = 1;
      }
      int[] labels = seed == 0 ? new int[] {1, -1, -1, 1} : Matrices.signs(random, code.length);
      double[][] outputs = Matrices.product(code, Matrices.normal(random, 2 * levels, 60));
      Problem exact = problem(Samples.of(code), labels, seed % 2 == 0);
      Problem rounded =
          problem(Samples.of(Matrices.map(outputs, rounding(format))), labels, exact.bias());
      Threshold expected = ThresholdProofs.proved(exact);
      Threshold found = ThresholdProofs.proved(rounded);
      assertThat(found.low()).as("seed " + seed).isEqualTo(expected.low());
      assertThat(found.high()).as("seed " + seed).isEqualTo(expected.high());
      if (expected.isExact()) {
        Problem tie = rounded.prefix(expected.low() + 1);
        Verdict verdict = Separability.decide(tie);
        assertThat(verdict).as("seed " + seed).isInstanceOf(NotSeparable.class);
        assertThat(ProofChecker.proves(verdict, tie)).isTrue();
        assertThat(Separability.maximiseMargin(tie).verdict()).isInstanceOf(NotSeparable.class);
      }
    }
  }

  /** Such a layer has rows of zeros, equal rows, and columns of a single value. */
  @ParameterizedTest
  @ValueSource(strings = {"float64", "float32", "%.6g", "%.6f"})
  void aSparseLayerOfABinaryCodeHasTheThresholdOfThatCode(String format) {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      double[][] code = Matrices.map(new double[100][20], _ -> random.nextDouble() < 0.15 ? 1 : 0);
      double[][] weights =
          Matrices.map(
              new double[20][100], _ -> random.nextDouble() < 0.15 ? random.nextGaussian() : 0);
      int[] labels =
          Arrays.stream(code)
              .mapToInt(row ->
                  new Random(Arrays.toString(row).hashCode() * 0x9E3779B97F4A7C15L).nextBoolean()
                      ? 1
                      : -1)
              .toArray();
      Samples stored = Samples.of(Matrices.map(Matrices.product(code, weights), rounding(format)));
      Threshold expected = ThresholdProofs.proved(problem(Samples.of(code), labels, seed % 2 == 0));
      Threshold found = ThresholdProofs.proved(problem(stored, labels, seed % 2 == 0));
      assertThat(found.low()).as("seed " + seed).isEqualTo(expected.low());
      assertThat(found.high()).as("seed " + seed).isEqualTo(expected.high());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"float16", "bfloat16", "%.8f", "%.5g"})
  void repeatedRowsAndColumnsAddNoRank(String format) {
    Random random = new Random(10);
    double[][] once = Matrices.map(layer(random, 20, 3, 20), rounding(format));
    int[] signs = Matrices.signs(random, 20);
    for (int[] shape : new int[][] {{4000, 20}, {20, 4000}, {400, 400}}) {
      double[][] rows = new double[shape[0]][shape[1]];
      IntStream.range(0, rows.length)
          .forEach(i -> Arrays.setAll(rows[i], j -> once[i % 20][j % 20]));
      Samples samples = Samples.of(rows);
      int[] labels = IntStream.range(0, rows.length).map(i -> signs[i % 20]).toArray();
      assertThat(Separability.decide(problem(samples, labels, true)))
          .isInstanceOf(NotSeparable.class);
      assertThat(Rank.of(samples, true).value()).isEqualTo(3);
    }
  }

  /** Small entries have small errors, however large their neighbours are. */
  @Test
  void heavyTailsInBfloat16StaySeparable() {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      double[][] rows = Matrices.map(Matrices.normal(random, 36, 30), x -> Math.exp(3 * x));
      Samples stored = Samples.of(Matrices.map(rows, rounding("bfloat16")));
      Problem problem = problem(stored, Matrices.signs(random, 36), true);
      assertThat(Separability.decide(problem)).as("seed " + seed).isInstanceOf(Separable.class);
      assertThat(Separability.maximiseMargin(problem).verdict()).isInstanceOf(Separable.class);
    }
  }

  /** Two of 200 bills are overpaid by five cents. */
  @Test
  void aDirectionThatFewRowsHaveCountsIfRoundingCannotExplainIt() {
    Random random = new Random(11);
    int[] labels = IntStream.range(0, 200).map(i -> i % 100 == 7 ? 1 : -1).toArray();
    double[][] rows = new double[labels.length][];
    for (int i = 0; i < rows.length; i++) {
      int cents = random.nextInt(10_000, 500_000);
      rows[i] = new double[] {cents / 100.0, (cents + (labels[i] > 0 ? 5 : 0)) / 100.0};
    }
    Margin margin = Separability.maximiseMargin(problem(Samples.of(rows), labels, true));
    assertThat(margin.isTight()).isTrue();
    assertThat(margin.value()).isCloseTo(0.025 / Math.sqrt(2), within(1e-6));
  }

  @Test
  void nearlyDependentIntegersAreSearchedInBetterCoordinates() {
    Random random = new Random(9);
    double[][] outputs = layer(random, 300, 20, 100);
    Samples counts = Samples.of(Matrices.map(outputs, x -> Math.rint(1e3 * x + 5e5)));
    AtomicInteger steps = new AtomicInteger();
    SearchMonitor budget = new SearchMonitor(() -> steps.incrementAndGet() > 3000);
    Threshold found =
        budget.call(
            () -> ThresholdProofs.proved(problem(counts, Matrices.signs(random, 300), false)));
    assertThat(found.isExact()).isTrue();
    assertThat(found.low()).isBetween(160, 240);
  }

  @ParameterizedTest
  @ValueSource(strings = {"float64", "float32", "float16", "%.5g", "%.6g", "%.9e", "%.5f"})
  void aLayerHasTheThresholdOfItsInputs(String format) {
    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      int rank = 3 + 2 * seed;
      double[][] inputs = Matrices.normal(random, 120, rank);
      double[][] outputs = Matrices.product(inputs, Matrices.normal(random, rank, 50));
      Samples stored = Samples.of(Matrices.map(outputs, rounding(format)));
      int[] labels = Matrices.signs(random, inputs.length);
      boolean bias = seed % 2 == 0;
      Threshold expected = ThresholdProofs.proved(problem(Samples.of(inputs), labels, bias));
      Threshold found = ThresholdProofs.proved(problem(stored, labels, bias));
      assertThat(found.low()).as("seed " + seed).isEqualTo(expected.low());
      assertThat(found.isExact()).isTrue();
      assertThat(Rank.of(stored, bias))
          .extracting(Rank::value, Rank::leavesOut)
          .containsExactly(rank, true);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"float64", "float32", "float16", "bfloat16", "%.6g"})
  void verdictsOnALayerHaveProofsInAnyUnits(String format) {
    Random random = new Random(1);
    double[][] inputs = Matrices.normal(random, 80, 5);
    double[][] outputs = Matrices.product(inputs, Matrices.normal(random, 5, 100));
    for (double[] row : outputs) {
      Arrays.setAll(row, j -> Math.scalb(row[j], format.equals("float16") ? j % 8 : j % 30 - 20));
    }
    Samples stored = Samples.of(Matrices.map(outputs, rounding(format)));
    int[] taught = Arrays.stream(inputs).mapToInt(row -> row[0] > 0 ? 1 : -1).toArray();
    for (int[] labels : new int[][] {taught, Matrices.signs(random, inputs.length)}) {
      Problem problem = problem(stored, labels, true);
      Verdict verdict = Separability.decide(problem);
      assertThat(verdict)
          .isInstanceOf(Arrays.equals(labels, taught) ? Separable.class : NotSeparable.class);
      assertThat(ProofChecker.proves(verdict, problem)).isTrue();
    }
    assertThat(Rank.of(stored, true).value()).isEqualTo(5);
    assertThat(Rank.of(stored, true).notes()).singleElement().asString().contains("the rank is 5");
  }

  @Test
  void takenLiterallyTheRoundingErrorsAreSeparated() {
    Random random = new Random(2);
    double[][] outputs = layer(random, 30, 3, 40);
    Samples stored = Samples.of(Matrices.map(outputs, rounding("float32")));
    int[] labels = Matrices.signs(random, 30);
    Problem literal = problem(stored.withRankTolerance(0), labels, true);
    Verdict conflict = Separability.decide(problem(stored, labels, true));
    assertThat(conflict).isInstanceOf(NotSeparable.class);
    assertThat(ProofChecker.proves(conflict, literal)).isFalse();
    assertThat(Separability.decide(literal)).isInstanceOf(Separable.class);
    assertThatThrownBy(() -> stored.withRankTolerance(-1))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aGivenToleranceLeavesOutLargerNoise() {
    Random random = new Random(3);
    double[][] outputs = layer(random, 60, 4, 40);
    Samples noisy = Samples.of(Matrices.map(outputs, x -> x * (1 + 1e-4 * random.nextGaussian())));
    assertThat(Rank.of(noisy, false).value()).isEqualTo(40);
    assertThat(Rank.of(noisy.withRankTolerance(2e-4), false).value()).isEqualTo(4);
  }

  @Test
  void floatsThatWereRescaledInDoublesGetANoteWhoseAdviceHolds() {
    Random random = new Random(7);
    double[][] outputs = layer(random, 90, 4, 40);
    Samples rescaled = Samples.of(Matrices.map(outputs, x -> (float) x / 1.7 + 0.1));
    assertThat(Rank.of(rescaled, true).notes())
        .singleElement()
        .asString()
        .startsWith("36 of the 40 directions")
        .contains("1e-6");
    assertThat(Rank.of(rescaled.withRankTolerance(1e-6), true).value()).isEqualTo(5);
    assertThat(Rank.of(Samples.of(Matrices.normal(random, 90, 40)), true).notes()).isEmpty();
  }

  /** The last column tells the labels, by one unit in a million. */
  @Test
  void integersAreExact() {
    Random random = new Random(4);
    int[] labels = Matrices.signs(random, 60);
    double[][] rows = new double[labels.length][];
    for (int i = 0; i < rows.length; i++) {
      double large = random.nextInt(1 << 26);
      rows[i] = new double[] {large, large + labels[i]};
    }
    Samples samples = Samples.of(rows);
    assertThat(Separability.decide(problem(samples, labels, true))).isInstanceOf(Separable.class);
    assertThat(Rank.of(samples, true).leavesOut()).isFalse();
  }

  @Test
  void aMarginAsThinAsTheRoundingStaysSeparableAtFullRank() {
    Random random = new Random(5);
    double[][] rows = Matrices.map(Matrices.normal(random, 200, 10), rounding("float32"));
    int[] labels = Arrays.stream(rows).mapToInt(row -> row[0] > 1 ? 1 : -1).toArray();
    rows[0][0] = 1;
    rows[1] = rows[0].clone();
    rows[1][0] = Math.nextUp(1f);
    labels[0] = -1;
    labels[1] = 1;
    Problem problem = problem(Samples.of(rows), labels, true);
    assertThat(Separability.decide(problem)).isInstanceOf(Separable.class);
    double[] nearlyEqual = new double[rows.length];
    nearlyEqual[0] = 0.5;
    nearlyEqual[1] = 0.5;
    assertThat(ProofChecker.proves(new NotSeparable(nearlyEqual), problem)).isFalse();
  }

  @Test
  void theCheckerAllowsNoMoreThanRoundingAtLowRank() {
    Random random = new Random(6);
    double[][] outputs = layer(random, 40, 3, 50);
    Samples stored = Samples.of(Matrices.map(outputs, rounding("float32")));
    Problem problem = problem(stored, Matrices.signs(random, 40), false);
    NotSeparable proof = (NotSeparable) Separability.decide(problem);
    double[] damaged = proof.multipliers();
    damaged[proof.rows()[0]] += 1e-3;
    assertThat(ProofChecker.proves(proof, problem)).isTrue();
    assertThat(ProofChecker.proves(new NotSeparable(damaged), problem)).isFalse();
  }

  private static double[][] layer(Random random, int rows, int rank, int features) {
    return Matrices.product(
        Matrices.normal(random, rows, rank), Matrices.normal(random, rank, features));
  }

  private static Problem problem(Samples samples, int[] labels, boolean bias) {
    return new Problem(samples.labelled(labels), labels.length, 0, bias, Domain.SPHERICAL);
  }
}
