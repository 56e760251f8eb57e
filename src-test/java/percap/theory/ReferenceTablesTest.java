package percap.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import percap.ensemble.Ensemble;

/** The tables were computed independently of this code; their tolerances are absolute. */
class ReferenceTablesTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/reference/gardner.csv", numLinesToSkip = 1)
  void gardner(double kappa, double expected, double tolerance) {
    assertThat(capacity(Ensemble.independent(), kappa)).isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/pairs.csv", numLinesToSkip = 1)
  void pairs(double overlap, double kappa, double expected, double tolerance) {
    assertThat(capacity(Ensemble.pairs(overlap), kappa)).isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/distance.csv", numLinesToSkip = 1)
  void distance(double dIn, double dOut, double kappa, double expected, double tolerance) {
    assertThat(capacity(Ensemble.distance(dIn, dOut), kappa))
        .isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/cover.csv", numLinesToSkip = 1)
  void cover(int count, int dimension, double expected, double tolerance) {
    SeparationLaw law = Ensemble.independent().law(dimension).orElseThrow();
    assertThat(law.probability(count)).isCloseTo(expected, within(tolerance));
    assertThat(law.probabilities(0, count)[count]).isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/finite_pairs.csv", numLinesToSkip = 1)
  void finitePairs(
      int dimension,
      double overlap,
      int concordant,
      int discordant,
      double expected,
      double tolerance) {
    int pairs = concordant + discordant;
    SeparationLaw law =
        Ensemble.distance((1 - overlap) / 2, (double) discordant / pairs)
            .law(dimension)
            .orElseThrow();
    assertThat(law.probability(2 * pairs)).isCloseTo(expected, within(tolerance));
  }

  private static double capacity(Ensemble ensemble, double kappa) {
    return ensemble.capacity(kappa).orElseThrow().value();
  }
}
