package percap.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.internal.work.SearchMonitor;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.solver.ReferenceSolver;
import percap.solver.Threshold;
import percap.solver.ThresholdProofs;

class ThresholdSearchTest {
  static List<Realisation> smallCases() {
    List<Ensemble> ensembles =
        List.of(
            Ensemble.independent(),
            Ensemble.pairs(0.6),
            Ensemble.pairs(-0.6),
            Ensemble.pairs(1),
            Ensemble.pairs(-1),
            Ensemble.tuples(5, 0.3),
            Ensemble.tuples(3, -0.3),
            Ensemble.biased(0.5, 0.4),
            Ensemble.sequence(),
            Ensemble.distance(0.2, 0.5),
            Ensemble.distance(0.8, 0.1),
            Ensemble.distance(0, 0.1));
    List<Realisation> cases = new ArrayList<>();
    for (Ensemble ensemble : ensembles) {
      for (Inputs inputs : Inputs.values()) {
        for (int dimension : new int[] {3, 4, 9, 20}) {
          cases.add(ensemble.withInputs(inputs).at(dimension));
        }
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("smallCases")
  void thresholdsEqualThoseOfOjAlgo(Realisation realisation) {
    compareWithOjAlgo(realisation, 0, 8);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("smallCases")
  void manyMoreThresholdsEqualThoseOfOjAlgo(Realisation realisation) {
    compareWithOjAlgo(realisation, 8, 58);
  }

  private static void compareWithOjAlgo(Realisation realisation, int first, int end) {
    int group = realisation.ensemble().unit().patterns();
    for (int instance = first; instance < end; instance++) {
      for (double kappa : new double[] {0, 0.5, 1}) {
        for (boolean bias : new boolean[] {false, true}) {
          IntFunction<Problem> sequence = sequence(realisation, instance, kappa, bias);
          Threshold found = exact(sequence, group, realisation.dimension(), 5000);
          String name =
              "instance " + instance + ", kappa " + kappa + ", bias " + bias + ": " + found;
          assertThat(found.isExact()).as(name).isTrue();
          assertThat(found.low() == 0 || ReferenceSolver.isSeparable(sequence.apply(found.low())))
              .as(name)
              .isTrue();
          assertThat(ReferenceSolver.isSeparable(sequence.apply(found.low() + 1)))
              .as(name)
              .isFalse();
        }
      }
    }
  }

  @Test
  void aWrongGuessChangesNoThreshold() {
    for (Ensemble ensemble : List.of(Ensemble.independent(), Ensemble.pairs(-0.7))) {
      for (int instance = 0; instance < 20; instance++) {
        IntFunction<Problem> sequence =
            sequence(ensemble.at(60), instance, 0.3 * (instance % 2), false);
        List<Threshold> found =
            IntStream.of(1, 30, 120, 900)
                .mapToObj(guess -> exact(sequence, 1, guess, 1000))
                .toList();
        assertThat(found).allMatch(Threshold::isExact);
        assertThat(found).extracting(Threshold::low).containsOnly(found.getFirst().low());
      }
    }
  }

  @Test
  void aSearchStopsAtItsLimitWithAnOpenBracket() {
    Threshold found = exact(sequence(Ensemble.independent().at(50), 0, 0, false), 1, 10, 60);
    assertThat(found.low()).isEqualTo(60);
    assertThat(found.high()).isEmpty();
    assertThat(found.undecided()).isFalse();
  }

  /** Runs at each vector width and with the scalar kernels. */
  @Tag("backend")
  @Test
  void thresholdsDoNotDependOnTheBackend() {
    List<Integer> hashes = new ArrayList<>();
    for (Inputs inputs : Inputs.values()) {
      for (int dimension : new int[] {6, 77}) {
        Realisation realisation = Ensemble.distance(0.3, 0.25).withInputs(inputs).at(dimension);
        List<Integer> lows = new ArrayList<>();
        for (int instance = 0; instance < 100; instance++) {
          IntFunction<Problem> sequence =
              sequence(realisation, instance, 0.5 * (instance % 2), false);
          lows.add(exact(sequence, 2, dimension, 1000).high().orElseThrow());
        }
        hashes.add(lows.hashCode());
      }
    }
    assertThat(hashes).containsExactly(-1979231511, 1023352394, -374520994, -1781847957);
  }

  static Threshold exact(IntFunction<Problem> sequence, int group, int guess, int limit) {
    ThresholdSearch search = new ThresholdSearch(group, 1, limit, SearchMonitor.unwatched());
    return ThresholdProofs.assertProved(search.along(sequence, guess).as(Threshold::new), sequence);
  }

  static IntFunction<Problem> sequence(
      Realisation realisation, int instance, double kappa, boolean bias) {
    int group = realisation.ensemble().unit().patterns();
    return count ->
        new Problem(
            realisation.draw(7, instance, count), group * count, kappa, bias, Domain.SPHERICAL);
  }
}
