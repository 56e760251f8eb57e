package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.patterns.Patterns;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

@Tag("backend")
class PerceptronRuleTest {
  @Test
  void followsTheTextbookRuleUpdateForUpdate() {
    int learned = 0;
    for (int seed = 0; seed < 240; seed++) {
      Random random = new Random(seed);
      int dimension = random.nextInt(2, 70);
      Ensemble ensemble =
          List.of(Ensemble.independent(), Ensemble.biased(0.4, 0.3), Ensemble.tuples(3, 0.5))
              .get(seed % 3);
      Patterns patterns =
          ensemble
              .withInputs(seed % 2 == 0 ? Inputs.BINARY : Inputs.GAUSSIAN)
              .at(dimension)
              .draw(seed, 0, random.nextInt(1, 2 * dimension));
      Problem problem =
          new Problem(
              patterns,
              patterns.count(),
              random.nextBoolean() ? 0 : 0.37,
              random.nextBoolean(),
              Domain.SPHERICAL);
      learned += compare(problem, 150) ? 1 : 0;
    }
    assertThat(learned).isBetween(60, 200);
  }

  @Test
  void fieldsBeyondSixteenBitsAreExact() {
    // Partners that differ in one input take many updates, and drive the other fields up.
    Problem problem =
        Problem.of(Ensemble.pairs(-0.999).withInputs(Inputs.BINARY).at(2000).draw(1, 0, 6));
    assertThat(compare(problem, 20_000)).isTrue();
    assertThat(
            compare(Problem.of(Ensemble.independent().at(40_000).draw(1, 0, 20)).withKappa(30), 50))
        .isTrue();
  }

  @Test
  void anEpochLimitThatCouldOverflowIntsChangesNothing() {
    Problem problem = Problem.of(Ensemble.independent().at(50).draw(1, 0, 30)).withKappa(0.5);
    assertThat(PerceptronRule.train(problem, 1_000_000_000))
        .isEqualTo(PerceptronRule.train(problem, 1000));
  }

  /** Returns whether the patterns were learned. */
  private static boolean compare(Problem problem, int maxEpochs) {
    Patterns patterns = problem.patterns();
    double[] weights = new double[patterns.dimension()];
    double[] row = new double[weights.length];
    double bias = 0;
    long updates = 0;
    int epochs = 0;
    boolean clean = false;
    while (!clean && epochs < maxEpochs) {
      epochs++;
      clean = true;
      for (int i = 0; i < problem.count(); i++) {
        patterns.row(i, row);
        if (dot(weights, row) + bias * patterns.label(i)
            <= problem.kappa() * Math.sqrt(dot(weights, weights))) {
          Arrays.setAll(weights, j -> weights[j] + row[j]);
          bias += problem.bias() ? patterns.label(i) : 0;
          updates++;
          clean = false;
        }
      }
    }
    Training training = PerceptronRule.train(problem, maxEpochs);
    assertThat(training.updates()).isEqualTo(updates);
    assertThat(training.epochs()).isEqualTo(epochs);
    assertThat(training.verdict()).isInstanceOf(clean ? Separable.class : Undecided.class);
    if (training.verdict() instanceof Separable proof) {
      assertThat(proof.weights()).containsExactly(weights, within(1e-9));
      assertThat(proof.bias()).isEqualTo(bias);
    }
    return clean;
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int j = 0; j < x.length; j++) {
      sum += x[j] * y[j];
    }
    return sum;
  }
}
