package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static percap.solver.Matrices.signs;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.internal.conditioning.Decorrelation;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;
import percap.internal.work.TooLarge;
import percap.patterns.Patterns;
import percap.patterns.Samples;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/** Verdicts, thresholds and margins of data in awkward units and shapes. */
class OwnDataTest {
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
  private record Data(double[][] rows, int[] labels, boolean bias) {
    Problem problem() {
      return new Problem(Patterns.of(rows, labels), rows.length, 0, bias, Domain.SPHERICAL);
    }

    /** With the values taken as they are, even where they differ only in their last digits. */
    Problem literally() {
      Patterns patterns = Samples.of(rows).withRankTolerance(0).labelled(labels);
      return new Problem(patterns, rows.length, 0, bias, Domain.SPHERICAL);
    }

    Data map(UnaryOperator<double[]> change) {
      return new Data(
          Arrays.stream(rows).map(double[]::clone).map(change).toArray(double[][]::new),
          labels,
          bias);
    }
  }

  /** Small integers near the threshold: repeats, opposites, zero rows and ties all the time. */
  private static Data small(int seed) {
    Random random = new Random(seed);
    int dimension = random.nextInt(1, 8);
    int reach = 1 + seed % 3;
    double[][] rows = new double[random.nextInt(1, 3 * dimension + 2)][];
    Arrays.setAll(rows, _ -> random.ints(dimension, -reach, reach + 1).asDoubleStream().toArray());
    return new Data(rows, signs(random, rows.length), random.nextBoolean());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"none", "scaled", "shifted", "columns", "rows", "tall", "collinear", "mixed"})
  void verdictsAreThoseOfExactArithmeticWhateverTheUnits(String change) {
    int separable = 0;
    for (int seed = 0; seed < 600; seed++) {
      Data data = small(seed);
      boolean expected = RationalSolver.isSeparable(data.problem());
      Data changed = change(data, change, new Random(-seed));
      expect(expected, changed.literally(), "seed " + seed);
      // These two changes push all that tells the rows apart into the values' last digits.
      if (!change.equals("shifted") && !change.equals("collinear")) {
        expect(expected, changed.problem(), "seed " + seed);
      }
      separable += expected ? 1 : 0;
    }
    assertThat(separable).isBetween(200, 450);
  }

  private static Data change(Data data, String change, Random random) {
    int width = data.rows[0].length;
    int[] powers = random.ints(width, -30, 31).toArray();
    return switch (change) {
      case "scaled" -> data.map(row -> each(width, j -> Math.scalb(row[j], powers[j])));
      case "shifted" ->
          data.map(
              row -> each(width, j -> Math.scalb(row[j] + (data.bias ? 0x1p23 : 0), powers[j])));
      case "columns" ->
          data.map(row -> each(3 * width, j -> j < 2 * width ? row[j / 2] : data.bias ? j : 0));
      case "collinear" ->
          data.map(row -> each(width, j -> row[0] + (j > 0 ? 0x1p-40 * row[j] : 0)));
      case "mixed" ->
          data.map(row ->
              each(width + 2, j -> j < width ? row[j] : 3 * row[0] + (j + 4) * row[width - 1]));
      case "rows", "tall" -> {
        int count = data.rows.length;
        int[] order =
            IntStream.concat(
                    random.ints(change.equals("tall") ? 900 : count, 0, Math.ceilDiv(count, 2)),
                    IntStream.range(0, count))
                .toArray();
        yield new Data(
            Arrays.stream(order).mapToObj(i -> data.rows[i]).toArray(double[][]::new),
            Arrays.stream(order).map(i -> data.labels[i]).toArray(),
            data.bias);
      }
      default -> data;
    };
  }

  @Test
  void thresholdsAreThoseOfExactArithmetic() {
    for (int seed = 0; seed < 600; seed++) {
      Problem problem =
          change(small(seed), seed % 2 == 0 ? "collinear" : "shifted", new Random(seed))
              .literally();
      Threshold found = ThresholdProofs.proved(problem);
      int stored = 0;
      while (stored < problem.count() && RationalSolver.isSeparable(problem.prefix(stored + 1))) {
        stored++;
      }
      assertThat(found.low()).as("seed " + seed).isEqualTo(stored);
      assertThat(found.isExact()).as("seed " + seed).isEqualTo(stored < problem.count());
    }
  }

  /** Two slabs that overlap, touch or are parted by a hair, along an oblique direction. */
  @ParameterizedTest
  @CsvSource({"1,40", "2,40", "5,36", "12,44", "40,38"})
  void aGapFarBelowTheToleranceIsFoundAndTouchingIsNone(int dimension, int thinness) {
    for (int seed = 0; seed < 12; seed++) {
      for (int gap = -1; gap <= 1; gap++) {
        Random random = new Random(seed);
        double[][] rows = new double[12 * dimension][];
        int[] labels = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
          labels[i] = 1 - 2 * (i % 2);
          rows[i] =
              i % 2 == 1 && i < 4 * dimension
                  ? rows[i - 1].clone()
                  : random.ints(dimension, -3, 4).asDoubleStream().toArray();
          double height =
              i < 4 * dimension ? Math.scalb((double) gap, -thinness) : random.nextInt(1, 4);
          rows[i][0] = 1 + labels[i] * height + Arrays.stream(rows[i], 1, dimension).sum();
        }
        Problem problem = new Data(rows, labels, true).problem();
        expect(
            gap > 0 || (gap < 0 && RationalSolver.isSeparable(problem)),
            problem,
            "seed " + seed + ", gap " + gap);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "20000,8,0",
    "20000,8,3",
    "30,20000,0",
    "30,20000,1",
    "900,400,0",
    "1500,400,700",
    "801,400,400"
  })
  void tallWideAndLargeDataAreDecided(int count, int dimension, int wrong) {
    Random random = new Random(count);
    double[] teacher = each(dimension, _ -> random.nextGaussian());
    double[][] rows = new double[count][];
    Arrays.setAll(rows, _ -> each(dimension, j -> (1 + j % 5) * random.nextGaussian()));
    int[] labels =
        Arrays.stream(rows)
            .mapToInt(row ->
                Arrays.stream(each(dimension, j -> row[j] * teacher[j])).sum() > 0.1 ? 1 : -1)
            .toArray();
    for (int k = 0; k < wrong; k++) {
      rows[k] = wrong < 10 ? rows[count - 1] : rows[k];
      labels[k] = wrong < 10 ? -labels[count - 1] : random.nextBoolean() ? 1 : -1;
    }
    Problem problem = new Data(rows, labels, true).problem();
    Margin margin = Separability.maximiseMargin(problem);
    expect(wrong == 0 || count == 801, problem, "");
    assertThat(margin.verdict() instanceof Separable).isEqualTo(wrong == 0 || count == 801);
    assertThat(margin.isTight()).isEqualTo(wrong == 0 || count == 801);
  }

  /** A column that all but repeats another holds the answer, beside columns that hold nothing. */
  @Test
  void largeDataWithDeadAndNearlyRepeatedColumnsAreDecided() {
    for (boolean bias : new boolean[] {false, true}) {
      Random random = new Random(5);
      double[][] rows = new double[900][];
      Arrays.setAll(
          rows, _ -> each(300, j -> j % 50 == 7 ? (bias ? j : 0) : random.nextInt(-99, 100)));
      int[] labels = signs(random, rows.length);
      expect(false, new Data(rows, labels, bias).problem(), "dead columns");
      for (int i = 0; i < rows.length; i++) {
        rows[i][299] = rows[i][0] + 0x1p-42 * labels[i];
      }
      expect(true, new Data(rows, labels, bias).literally(), "a nearly repeated column");
      expect(false, new Data(rows, labels, bias).problem(), "a column repeated but for rounding");
    }
  }

  /** Mixing columns changes no verdict, and 700 random labels are far too many for 250 inputs. */
  @ParameterizedTest
  @CsvSource({
    "250,true,true",
    "250,false,false",
    "250,true,false",
    "40,false,true",
    "40,true,false"
  })
  void correlatedColumnsAreDecidedInBetterCoordinates(int rank, boolean bias, boolean taught) {
    Random random = new Random(rank);
    double[][] mixing = new double[250][];
    Arrays.setAll(
        mixing, _ -> each(rank, k -> Math.rint(1e5 * random.nextGaussian() / (1 + k * k))));
    double[][] sources = new double[700][];
    Arrays.setAll(sources, _ -> random.ints(rank, -1000, 1000).asDoubleStream().toArray());
    int[] labels =
        taught
            ? Arrays.stream(sources).mapToInt(source -> source[rank - 1] < 0 ? -1 : 1).toArray()
            : signs(random, sources.length);
    Problem problem =
        new Data(sources, labels, bias)
            .map(source -> {
              source[rank - 1] += 0.5;
              return each(250, j -> Arrays.stream(each(rank, k -> mixing[j][k] * source[k])).sum());
            })
            .problem();
    assertThat(Decorrelation.helps(problem)).isTrue();
    Decorrelation decorrelation = new Decorrelation(problem, SearchMonitor.unwatched());
    Verdict found = decorrelation.restore(Separability.decide(decorrelation.problem()));
    assertThat(found).isInstanceOf(taught ? Separable.class : NotSeparable.class);
    assertThat(ProofChecker.proves(found, problem)).isTrue();
    expect(taught, problem, "rank " + rank);
  }

  @Test
  void aStepThatTheHeapCannotTakeIsRefused() {
    assertThatThrownBy(() -> HeapGuard.require("factoring", 1e13))
        .isInstanceOf(TooLarge.class)
        .hasMessageStartingWith("factoring would need 10000000 MB more");
  }

  @Test
  void aBuiltInMarginIsFoundWithItsSupport() {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      int dimension = 2 + seed;
      double shift = seed % 3 == 0 ? 0x1p23 : 0;
      double[][] rows = new double[(seed % 2 == 0 ? 4 : 60) * dimension][];
      int[] labels = signs(random, rows.length);
      for (int i = 0; i < rows.length; i++) {
        rows[i] = each(dimension, _ -> shift + random.nextInt(-1000, 1000) / 64.0);
        rows[i][0] = shift + labels[i] * (1 + random.nextInt(1000) / 64.0);
      }
      labels[5] = 1;
      labels[2] = -1;
      rows[2] = rows[5].clone();
      rows[5][0] = shift + 0.75;
      rows[2][0] = shift - 0.75;
      Problem problem = new Data(rows, labels, true).problem();
      Margin margin = Separability.maximiseMargin(problem);
      assertThat(margin.isTight()).as("seed %d: %s", seed, margin).isTrue();
      assertThat(margin.value()).isCloseTo(0.75, withinPercentage(1e-5)).isLessThanOrEqualTo(0.75);
      assertThat(margin.bound()).isGreaterThanOrEqualTo(0.75);
      assertThat(margin.supportRows()).contains(2, 5);
      assertThat(
              Arrays.stream(Separability.stabilities(problem, (Separable) margin.verdict()))
                  .min()
                  .orElseThrow())
          .isCloseTo(0.75, within(1e-6));
    }
  }

  @Test
  void marginsOfSmallDataLieWhereOjAlgoHasThem() {
    for (int seed = 0; seed < 600; seed++) {
      Problem problem = small(seed).problem();
      Margin margin = Separability.maximiseMargin(problem);
      String name = "seed " + seed + ": " + margin;
      assertThat(margin.isTight()).as(name).isEqualTo(RationalSolver.isSeparable(problem));
      assertThat(ProofChecker.proves(margin.verdict(), problem)).as(name).isTrue();
      if (Double.isFinite(margin.value())) {
        assertThat(ReferenceSolver.isSeparable(problem.withKappa(0.9999 * margin.value())))
            .as(name)
            .isTrue();
        assertThat(ReferenceSolver.isSeparable(problem.withKappa(1.0001 * margin.value())))
            .as(name)
            .isFalse();
      }
    }
  }

  @Test
  void rowsThatOnlyRoundingMakesIndependentAreUndecidedIfTakenLiterally() {
    Random random = new Random(2);
    double[][] rows = new double[12][];
    Arrays.setAll(
        rows,
        _ -> {
          double hidden = random.nextGaussian();
          return each(30, j -> hidden / (3 + j));
        });
    Data data = new Data(rows, signs(random, 12), true);
    expect(false, data.problem(), "rank 1");
    assertThat(Separability.decide(data.literally()))
        .isNotInstanceOf(NotSeparable.class)
        .asString()
        .contains("no margin exceeds");
  }

  @Test
  void aConflictNamesItsRows() {
    Random random = new Random(3);
    double[][] rows = new double[30][];
    Arrays.setAll(rows, _ -> each(50, _ -> random.nextGaussian()));
    int[] labels = signs(random, 30);
    rows[17] = rows[4];
    labels[17] = -labels[4];
    NotSeparable proof = (NotSeparable) Separability.decide(new Data(rows, labels, true).problem());
    assertThat(proof.rows()).containsExactly(4, 17);
  }

  @Test
  void anOffsetDoesNotBlurAMargin() {
    double[][] rows = {{0x1p30}, {0x1p30 + 0.01}};
    Problem problem = new Data(rows, new int[] {-1, 1}, true).problem();
    expect(true, problem.withKappa(0.0049), "");
    expect(false, problem.withKappa(0.0051), "");
  }

  private static void expect(boolean separable, Problem problem, String name) {
    Verdict verdict = Separability.decide(problem);
    assertThat(verdict).as(name).isInstanceOf(separable ? Separable.class : NotSeparable.class);
    assertThat(ProofChecker.proves(verdict, problem)).as(name).isTrue();
  }

  private static double[] each(int length, IntToDoubleFunction entry) {
    return IntStream.range(0, length).mapToDouble(entry).toArray();
  }
}
