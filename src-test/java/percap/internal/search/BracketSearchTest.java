package percap.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static percap.internal.search.ThresholdSearchTest.exact;
import static percap.internal.search.ThresholdSearchTest.sequence;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.solver.ThresholdProofs;

class BracketSearchTest {
  private static final int LIMIT = 1_000_000;

  static List<Ensemble> ensembles() {
    return List.of(
        Ensemble.independent(),
        Ensemble.independent().withInputs(Inputs.GAUSSIAN),
        Ensemble.distance(0.1, 0),
        Ensemble.distance(0.1, 0.5),
        Ensemble.pairs(-0.8),
        Ensemble.pairs(1),
        Ensemble.tuples(5, 0.5).withInputs(Inputs.BINARY),
        Ensemble.biased(0.6, 0.5),
        Ensemble.sequence());
  }

  @ParameterizedTest
  @MethodSource("ensembles")
  void bracketsContainTheExactThresholds(Ensemble ensemble) {
    List<Threshold> found = compareWithExact(ensemble, 300, 24, 3);
    assertThat(found.stream().filter(Threshold::isExact).count()).isLessThan(found.size() / 4);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("ensembles")
  void largerBracketsContainTheExactThresholds(Ensemble ensemble) {
    compareWithExact(ensemble, 777, 16, 20);
    compareWithExact(ensemble, 2500, 75, 2);
  }

  /** No strictly positive multipliers exist for these, so the search has to turn exact. */
  @Test
  void degenerateInstancesStillGetTheirBrackets() {
    compareWithExact(Ensemble.distance(0, 0.01), 300, 20, 2);
    compareWithExact(Ensemble.distance(1.0 / 300, 0.3), 300, 20, 2);
    compareWithExact(Ensemble.pairs(-1), 300, 20, 1);
  }

  @Tag("backend")
  @Test
  void bracketsContainTheThresholdsOnEveryBackend() {
    assertThat(compareWithExact(Ensemble.independent(), 270, 30, 1)).noneMatch(Threshold::isExact);
  }

  @Test
  void aWrongGuessStillGivesABracketAroundTheThreshold() {
    for (int instance = 0; instance < 4; instance++) {
      IntFunction<Problem> sequence =
          sequence(Ensemble.independent().at(600), instance, 0.5 * (instance % 2), false);
      Threshold exact = exact(sequence, 1, 1200, LIMIT);
      for (int guess : new int[] {1, 200, 1000, 1500, 6000}) {
        Threshold bracket = search(1, 18, LIMIT).along(sequence, guess).as(Threshold::new);
        assertContains(bracket, exact, 18, "guess " + guess);
        assertThat(bracket.isExact()).isFalse();
      }
    }
  }

  @Test
  void aLimitNearTheThresholdLeavesTheBracketOpenOnlyBelowIt() {
    IntFunction<Problem> sequence = sequence(Ensemble.independent().at(400), 0, 0, false);
    Threshold exact = exact(sequence, 1, 800, LIMIT);
    for (int offset : new int[] {-300, -20, -1, 0}) {
      Threshold open = search(1, 40, exact.low() + offset).along(sequence, 800).as(Threshold::new);
      assertThat(open.low()).isEqualTo(exact.low() + offset);
      assertThat(open.high()).isEmpty();
      assertThat(open.undecided()).isFalse();
    }
    for (int offset : new int[] {1, 2, 20}) {
      Threshold closed =
          search(1, 40, exact.low() + offset).along(sequence, 800).as(Threshold::new);
      assertContains(closed, exact, 40, "offset " + offset);
    }
  }

  /** These sizes are large enough for drawing, products, factor and tableau to be shared. */
  @ParameterizedTest
  @CsvSource({"BINARY,4200,100,0", "BINARY,2600,1,0", "GAUSSIAN,1700,50,0.3", "GAUSSIAN,1200,1,0"})
  void notEvenTheIterationsDependOnTheThreads(Inputs inputs, int n, int width, double kappa) {
    IntFunction<Problem> sequence =
        sequence(Ensemble.independent().withInputs(inputs).at(n), 0, kappa, false);
    List<Threshold> found =
        IntStream.of(1, 2, 7)
            .mapToObj(threads -> {
              try (ForkJoinPool pool = new ForkJoinPool(threads)) {
                return pool.submit(
                        () -> search(1, width, LIMIT).along(sequence, 2 * n).as(Threshold::new))
                    .join();
              }
            })
            .toList();
    assertThat(found).containsOnly(found.getFirst());
    assertThat(found.getFirst().undecided()).isFalse();
  }

  @Test
  void aSearchEndsWhenItIsCancelled() {
    AtomicInteger asked = new AtomicInteger();
    SearchMonitor monitor = new SearchMonitor(() -> asked.incrementAndGet() > 10);
    IntFunction<Problem> sequence = sequence(Ensemble.independent().at(400), 0, 0, false);
    assertThatThrownBy(() ->
            new ThresholdSearch(1, 40, LIMIT, monitor).along(sequence, 800).as(Threshold::new))
        .isInstanceOf(CancellationException.class);
    assertThat(monitor).hasToString("aiming, step 9");
  }

  private static List<Threshold> compareWithExact(
      Ensemble ensemble, int dimension, int width, int instances) {
    int group = ensemble.unit().patterns();
    List<Threshold> found = new ArrayList<>();
    for (int instance = 0; instance < instances; instance++) {
      for (double kappa : new double[] {0, 0.002, 0.5}) {
        IntFunction<Problem> sequence =
            sequence(ensemble.at(dimension), instance, kappa, ensemble.learnsBias());
        Threshold bracket =
            search(group, width, LIMIT).along(sequence, 2 * dimension).as(Threshold::new);
        found.add(ThresholdProofs.assertProved(bracket, sequence));
        Threshold exact = exact(sequence, group, 2 * dimension, LIMIT);
        assertContains(found.getLast(), exact, width, "instance " + instance + ", kappa " + kappa);
      }
    }
    return found;
  }

  private static void assertContains(Threshold bracket, Threshold exact, int width, String name) {
    assertThat(exact.isExact()).as(name).isTrue();
    assertThat(bracket.undecided()).as(name).isFalse();
    assertThat(bracket.low()).as(name).isLessThanOrEqualTo(exact.low());
    assertThat(bracket.high().orElseThrow())
        .as(name)
        .isBetween(exact.low() + 1, bracket.low() + width);
  }

  private static ThresholdSearch search(int group, int width, int limit) {
    return new ThresholdSearch(group, width, limit, SearchMonitor.unwatched());
  }
}
