package percap.internal.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.internal.search.ProvedBracket;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;

class EnumerationTest {
  private static final SearchMonitor UNWATCHED = SearchMonitor.unwatched();

  /** How the rows of a test problem are related. */
  private enum Kind {
    INDEPENDENT,
    /** One vector stores all rows, so that even very many have a solution. */
    TAUGHT,
    REPEATED,
    /** Each odd row is the opposite of the one before, except in up to three inputs. */
    OPPOSED,
    BIASED
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
  void everyAnswerEqualsBruteForce(int dimension) {
    for (Kind kind : Kind.values()) {
      for (int count : new int[] {1, 2, 5, 8, 12, 32, 70, 300}) {
        Patterns patterns = draw(kind, dimension, count, 0);
        for (double kappa : new double[] {0, 0.5, 1, 4}) {
          compareWithBruteForce(Problem.of(patterns).withKappa(kappa), kind.name());
        }
      }
    }
  }

  /** The bounds play a part only well beyond the weights that the tables settle. */
  @Tag("backend")
  @ParameterizedTest
  @ValueSource(ints = {19, 20})
  void deeperTreesEqualBruteForce(int dimension) {
    for (Kind kind : Kind.values()) {
      compareWithBruteForce(Problem.of(draw(kind, dimension, 14, 1)), kind.name());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {23, 24, 25})
  void pruningLosesNoSolution(int dimension) {
    for (Kind kind : Kind.values()) {
      for (int count : new int[] {3, 9, 14, 19, 24, 150}) {
        Problem problem = Problem.of(draw(kind, dimension, count, 2));
        for (Problem each : List.of(problem, problem.withKappa(0.4))) {
          long[] errors = Enumeration.errors(each, UNWATCHED);
          assertThat(LongStream.of(errors).sum()).isEqualTo(1L << dimension);
          assertThat(Enumeration.solutions(each, UNWATCHED))
              .as("%s, %d patterns, kappa %s", kind, count, each.kappa())
              .isEqualTo(errors[0]);
        }
      }
    }
  }

  @Test
  void tensOfThousandsOfPatternsEqualBruteForce() {
    compareWithBruteForce(Problem.of(draw(Kind.TAUGHT, 11, 20_000, 3)), "taught");
    compareWithBruteForce(Problem.of(draw(Kind.INDEPENDENT, 12, 20_000, 3)), "independent");
  }

  @Test
  void theTeacherIsTheOneSolutionOfManyPatternsInTheLargestDimensions() {
    for (int dimension : new int[] {61, Enumeration.LARGEST_DIMENSION}) {
      Problem problem = Problem.of(draw(Kind.TAUGHT, dimension, 2000, 4));
      assertThat(Enumeration.solutions(problem, UNWATCHED)).isOne();
      assertThat(Enumeration.find(problem, UNWATCHED).orElseThrow().weights())
          .isEqualTo(teacher(dimension));
    }
  }

  @Test
  void aStabilityThatEqualsKappaIsAnErrorHoweverKappaWasRounded() {
    // The double 0.6 lies below 3/5. A field of 5 or more means at most 10 of 25 weights differ.
    Problem problem = Problem.of(draw(Kind.INDEPENDENT, 25, 1, 5));
    long within = 0;
    for (long k = 0, binomial = 1; k <= 10; binomial = binomial * (25 - k) / (k + 1), k++) {
      within += binomial;
    }
    assertThat(Enumeration.solutions(problem.withKappa(0.6), UNWATCHED)).isEqualTo(within);
    assertThat(Enumeration.solutions(problem.withKappa(0.5999), UNWATCHED)).isGreaterThan(within);
  }

  @Test
  void neitherThreadsNorTheGuessChangeAnything() throws Exception {
    for (int instance = 0; instance < 4; instance++) {
      IntFunction<Problem> sequence = sequence(41, instance);
      ProvedBracket alone = Enumeration.threshold(sequence, 1, 1000, 34, UNWATCHED);
      assertThat(alone.high()).hasValue(alone.low() + 1);
      assertThat(Enumeration.solutions(sequence.apply(alone.low() + 1), UNWATCHED)).isZero();
      Problem stored = sequence.apply(alone.low());
      Problem small = sequence(25, instance).apply(12);
      List<Object> expected = answers(stored, small);
      try (ForkJoinPool pool = new ForkJoinPool(3)) {
        for (int guess : new int[] {0, 34, 5000}) {
          assertThat(
                  pool.submit(() -> Enumeration.threshold(sequence, 1, 1000, guess, UNWATCHED))
                      .get())
              .isEqualTo(alone);
        }
        assertThat(pool.submit(() -> answers(stored, small)).get()).isEqualTo(expected);
      }
    }
  }

  @Test
  void longSearchesEndWhenCancelled() {
    Problem problem = sequence(59, 0).apply(30);
    List<Consumer<SearchMonitor>> searches =
        List.of(
            monitor -> Enumeration.errors(problem, monitor),
            monitor -> Enumeration.solutions(problem, monitor),
            monitor -> Enumeration.threshold(sequence(61, 0), 1, 1000, 50, monitor));
    try (ForkJoinPool pool = new ForkJoinPool(2)) {
      for (Consumer<SearchMonitor> search : searches) {
        AtomicInteger looks = new AtomicInteger();
        SearchMonitor monitor = new SearchMonitor(() -> looks.incrementAndGet() > 20);
        assertThatThrownBy(() -> pool.submit(() -> search.accept(monitor)).join())
            .isInstanceOf(CancellationException.class);
        assertThat(monitor.toString()).startsWith("enumerating");
      }
    }
  }

  @Test
  void otherProblemsAreRefused() {
    Problem real = Problem.of(Patterns.of(new double[][] {{1, -1}, {1, 0.5}}, new int[] {1, -1}));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Enumeration.errors(real, UNWATCHED))
        .withMessageContaining("input 1 of pattern 1 is 0.5");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Enumeration.solutions(real.prefix(1).withBias(), UNWATCHED))
        .withMessageContaining("bias");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Enumeration.find(sequence(63, 0).apply(1), UNWATCHED))
        .withMessageContaining("N is 63");
  }

  @Test
  void demandsAreFiniteAndGrowWithTheDimension() {
    for (double kappa : new double[] {0, 1, 1e9}) {
      double last = 0;
      for (int dimension : new int[] {1, 2, 15, 35, 61, 63, 1001, 1_000_000}) {
        int patterns = Math.ceilDiv(dimension, 5);
        CostEstimate errors = Enumeration.costOfErrors(dimension, patterns);
        for (CostEstimate demand :
            List.of(
                errors,
                Enumeration.costOfSolutions(dimension, patterns, kappa),
                Enumeration.costOfThreshold(dimension, patterns, kappa))) {
          assertThat(demand.seconds()).isPositive().isFinite();
          assertThat(demand.bytes()).isBetween(1L, 1L << 30);
        }
        assertThat(errors.seconds()).isGreaterThan(last);
        last = errors.seconds();
      }
    }
    assertThat(Enumeration.costOfThreshold(201, 167, 0).seconds()).isGreaterThan(1e9);
  }

  private static List<Object> answers(Problem stored, Problem small) {
    return List.of(
        Enumeration.find(stored, UNWATCHED).orElseThrow(),
        Enumeration.solutions(stored, UNWATCHED),
        Enumeration.solutions(small, UNWATCHED),
        Arrays.toString(Enumeration.errors(small, UNWATCHED)));
  }

  private static IntFunction<Problem> sequence(int dimension, int instance) {
    return count ->
        Problem.of(
            Ensemble.independent()
                .withInputs(Inputs.BINARY)
                .at(dimension)
                .draw(1, instance, count));
  }

  private static void compareWithBruteForce(Problem problem, String kind) {
    int dimension = problem.patterns().dimension();
    int count = problem.count();
    long[] rows = new long[count];
    double[] row = new double[dimension];
    for (int i = 0; i < count; i++) {
      problem.patterns().row(i, row);
      for (double entry : row) {
        rows[i] = 2 * rows[i] + (entry > 0 ? 1 : 0);
      }
    }
    double level = problem.kappa() * Math.sqrt(dimension);
    long[] errors = new long[count + 1];
    int longest = 0;
    for (long weights = 0; weights < 1L << dimension; weights++) {
      int wrong = 0;
      int prefix = 0;
      for (long pattern : rows) {
        wrong += dimension - 2 * Long.bitCount(weights ^ pattern) > level ? 0 : 1;
        prefix += wrong == 0 ? 1 : 0;
      }
      errors[wrong]++;
      longest = Math.max(longest, prefix);
    }

    String name = "%s, %d patterns, kappa %s".formatted(kind, count, problem.kappa());
    assertThat(Enumeration.errors(problem, UNWATCHED)).as(name).isEqualTo(errors);
    assertThat(Enumeration.solutions(problem, UNWATCHED)).as(name).isEqualTo(errors[0]);
    Optional<Verdict.Separable> found = Enumeration.find(problem, UNWATCHED);
    assertThat(found.isPresent()).as(name).isEqualTo(errors[0] > 0);
    found.ifPresent(proof -> {
      assertThat(ProofChecker.proves(proof, problem)).as(name).isTrue();
      assertThat(Arrays.stream(proof.weights()).map(Math::abs)).containsOnly(1.0);
    });
    for (int group = 1; group <= Math.min(2, count); group++) {
      int size = group;
      int limit = count / group;
      ProvedBracket threshold =
          Enumeration.threshold(k -> problem.prefix(k * size), group, limit, 1, UNWATCHED);
      int low = longest / group;
      assertThat(threshold.low()).as(name).isEqualTo(low);
      assertThat(threshold.highProof()).as(name).isEmpty();
      assertThat(threshold.lowProof().stream())
          .as(name)
          .hasSize(Math.min(low, 1))
          .allMatch(proof -> ProofChecker.proves(proof, problem.prefix(low * size)));
      assertThat(threshold.high())
          .as(name)
          .isEqualTo(low < limit ? OptionalInt.of(low + 1) : OptionalInt.empty());
    }
  }

  private static double[] teacher(int dimension) {
    return new Random(dimension).doubles(dimension).map(u -> u < 0.5 ? -1 : 1).toArray();
  }

  private static Patterns draw(Kind kind, int dimension, int count, int seed) {
    Random random = new Random(1000L * seed + 31L * dimension + count);
    double[] teacher = teacher(dimension);
    List<double[]> rows = new ArrayList<>();
    int[] labels = new int[count];
    while (rows.size() < count) {
      int i = rows.size();
      double positive = kind == Kind.BIASED ? 0.8 : 0.5;
      double[] row = random.doubles(dimension).map(u -> u < positive ? 1 : -1).toArray();
      labels[i] = random.nextBoolean() ? 1 : -1;
      if (kind == Kind.TAUGHT) {
        double field = 0;
        for (int j = 0; j < dimension; j++) {
          field += row[j] * teacher[j];
        }
        if (field == 0) {
          continue;
        }
        labels[i] = (int) Math.signum(field);
      } else if (kind == Kind.REPEATED && i % 3 == 2) {
        row = rows.get(i / 2);
        labels[i] = labels[i / 2];
      } else if (kind == Kind.OPPOSED && i % 2 == 1) {
        row = rows.get(i - 1).clone();
        labels[i] = -labels[i - 1];
        for (int flips = random.nextInt(8) == 0 ? 0 : random.nextInt(1, 4); flips > 0; flips--) {
          row[random.nextInt(dimension)] *= -1;
        }
      }
      rows.add(row);
    }
    return Patterns.of(rows.toArray(double[][]::new), labels);
  }
}
