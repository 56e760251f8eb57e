package percap.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.ensemble.Ensemble;
import percap.ensemble.OverlapMatrix;
import percap.internal.formulas.DistanceTheory;
import percap.internal.formulas.DistanceTheory.Range;
import percap.internal.formulas.TupleTheory;
import percap.internal.replica.PairCapacity;

/** Formulas that were derived apart agree where they overlap. */
class ConsistencyTest {
  @Test
  void tuplesOfTwoArePairs() {
    for (double overlap : new double[] {-0.9999, -0.6, 0.01, 0.5, 0.9999}) {
      for (double kappa : new double[] {0, 0.1, 1, 5, 30}) {
        assertThat(TupleTheory.capacity(2, overlap, kappa).value())
            .isCloseTo(PairCapacity.of(overlap, kappa), withinPercentage(1e-6));
      }
    }
  }

  @Test
  void tuplesHaveAnOrderlyCapacityOverTheirWholeRange() {
    for (int size : new int[] {3, 7, 40, 1000, 20_000}) {
      for (double kappa : new double[] {0, 0.5, 5}) {
        double least = -1.0 / (size - 1);
        double before = 0;
        for (double overlap :
            new double[] {
              0.999999 * least, 0.99 * least, least / 2, 0, 0.1, 0.6, 0.99, 0.999999, 1
            }) {
          double capacity = TupleTheory.capacity(size, overlap, kappa).value();
          assertThat(capacity)
              .as("m %d, R %s, kappa %s", size, overlap, kappa)
              .isGreaterThan(before);
          before = capacity;
        }
      }
    }
  }

  @Test
  void largeTuplesAreTheLimitOfFiniteOnes() {
    for (double c : new double[] {-0.7, 2}) {
      assertThat(TupleTheory.capacity(10_000, c / 10_000, 1).value())
          .isCloseTo(TupleTheory.largeCapacity(c, 1).value(), within(2e-4));
    }
  }

  @ParameterizedTest
  @CsvSource({"3,0.4,0", "3,-0.3,0.5", "6,0.7,0", "12,-0.08,1", "60,0.3,0.5"})
  void theGeneralLawGivesEqualTuplesWithinItsError(int size, double overlap, double kappa) {
    double[][] matrix = new double[size][size];
    for (int i = 0; i < size; i++) {
      Arrays.fill(matrix[i], overlap);
      matrix[i][i] = 1;
    }
    Prediction general = Ensemble.tuples(OverlapMatrix.of(matrix)).capacity(kappa).orElseThrow();
    assertThat(general.stderr()).isLessThan(0.005 * general.value());
    assertThat(general.value())
        .isCloseTo(
            TupleTheory.capacity(size, overlap, kappa).value(),
            within(4 * general.stderr() + 1e-12));
  }

  @Test
  void theClosedFormForTriplesIsTheGeneralLaw() {
    Ensemble triples = Ensemble.tuples(OverlapMatrix.parse("1,0.7,-0.4;0.7,1,0.1;-0.4,0.1,1"));
    Prediction sampled = triples.capacity(1e-12).orElseThrow();
    assertThat(triples.capacity(0).orElseThrow().value())
        .isCloseTo(sampled.value(), within(4 * sampled.stderr()));
  }

  @Test
  void capacitiesJumpWherePatternsContradictEachOther() {
    assertThat(Ensemble.distance(0, 1).capacity(0)).contains(new Prediction(0, 0, 2.0 / 3));
    assertThat(Ensemble.distance(0, 1).capacity(0.5)).contains(Prediction.exact(0));
    assertThat(Ensemble.tuples(3, -0.5).capacity(0)).contains(new Prediction(0, 0, 1.2));
    assertThat(TupleTheory.capacity(3, -0.5 + 1e-9, 0).value()).isCloseTo(1.2, within(1e-4));
    assertThat(Ensemble.pairs(-1).law(5).orElseThrow().probabilities(0, 3))
        .containsExactly(1, 1, 0, 0);
  }

  @Test
  void theInversesBoundExactlyWhatCanBeStored() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      double dIn = random.nextDouble();
      double dOut = random.nextInt(4) == 0 ? random.nextInt(2) : random.nextDouble();
      double kappa = trial % 2 * random.nextDouble();
      double load =
          Ensemble.distance(dIn, dOut).capacity(kappa).orElseThrow().value() * (1 - 1e-12);
      Range inputs = DistanceTheory.inputRange(dOut, load, kappa).orElseThrow();
      Range outputs = DistanceTheory.outputRange(dIn, load, kappa).orElseThrow();
      assertThat(Math.min(Math.abs(inputs.low() - dIn), Math.abs(inputs.high() - dIn)))
          .isLessThan(1e-6);
      assertThat(Math.min(Math.abs(outputs.low() - dOut), Math.abs(outputs.high() - dOut)))
          .isLessThan(1e-6);
      double inside = (inputs.low() + inputs.high()) / 2;
      assertThat(Ensemble.distance(inside, dOut).capacity(kappa).orElseThrow().value())
          .isGreaterThanOrEqualTo(load);
      inside = (outputs.low() + outputs.high()) / 2;
      assertThat(Ensemble.distance(dIn, inside).capacity(kappa).orElseThrow().value())
          .isGreaterThanOrEqualTo(load);
    }
    assertThat(DistanceTheory.inputRange(0, 2.1, 0)).isEmpty();
    assertThat(DistanceTheory.inputRange(0.5, 1, 0)).contains(new Range(0, 1));
    assertThat(DistanceTheory.outputRange(0.5, 1.01, 0)).isEmpty();
  }
}
