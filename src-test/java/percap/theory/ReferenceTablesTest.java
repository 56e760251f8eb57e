package percap.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import percap.capacity.VolumeForecast;
import percap.ensemble.Ensemble;
import percap.ensemble.Weights;
import percap.internal.formulas.TransferTheory;
import percap.internal.formulas.TupleTheory;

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

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/biased.csv", numLinesToSkip = 1)
  void biased(double inputBias, double labelBias, double kappa, double expected, double tolerance) {
    assertThat(capacity(Ensemble.biased(inputBias, labelBias), kappa))
        .isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/tuples.csv", numLinesToSkip = 1)
  void tuples(int size, double overlap, double kappa, double expected, double tolerance) {
    assertThat(capacity(Ensemble.tuples(size, overlap), kappa))
        .isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/large_tuples.csv", numLinesToSkip = 1)
  void largeTuples(double c, double kappa, double expected, double tolerance) {
    assertThat(TupleTheory.largeCapacity(c, kappa).value()).isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/finite_tuples.csv", numLinesToSkip = 1)
  void finiteTuples(
      int dimension, int size, double overlap, int tuples, double expected, double tolerance) {
    SeparationLaw law = Ensemble.tuples(size, overlap).law(dimension).orElseThrow();
    assertThat(law.probability(size * tuples)).isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/threshold.csv", numLinesToSkip = 1)
  void threshold(
      int dimension,
      int size,
      double overlap,
      double mean,
      double variance,
      int median,
      double tolerance) {
    SeparationLaw.Moments moments =
        Ensemble.tuples(size, overlap).law(dimension).orElseThrow().threshold(1);
    assertThat(moments.mean()).isCloseTo(mean, within(tolerance));
    assertThat(moments.variance()).isCloseTo(variance, within(tolerance));
    assertThat(moments.median()).isEqualTo(median);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/entropy_spherical.csv", numLinesToSkip = 1)
  void sphericalEntropy(
      double load,
      double dIn,
      double dOut,
      double kappa,
      double overlap,
      double entropy,
      double omega,
      double tolerance) {
    VolumeForecast forecast =
        VolumeForecast.of(Ensemble.distance(dIn, dOut), Weights.SPHERICAL, load, kappa)
            .orElseThrow();
    assertThat(forecast.overlap()).isCloseTo(overlap, within(tolerance));
    assertThat(forecast.entropy()).isCloseTo(entropy, within(tolerance));
    assertThat(forecast.omega()).isCloseTo(omega, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/binary_capacity.csv", numLinesToSkip = 1)
  void binaryCapacity(
      double dIn,
      double dOut,
      double replicaSymmetric,
      double zeroEntropy,
      double overlap,
      double stability,
      double tolerance) {
    Replica.BinaryCapacity found =
        Ensemble.distance(dIn, dOut).replica().orElseThrow().binaryCapacity(0);
    assertThat(found.replicaSymmetric()).isCloseTo(replicaSymmetric, within(tolerance));
    assertThat(found.zeroEntropy()).isCloseTo(zeroEntropy, within(tolerance));
    assertThat(found.overlap()).isCloseTo(overlap, within(tolerance));
    assertThat(found.stability()).isCloseTo(stability, within(tolerance));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/transfer.csv", numLinesToSkip = 1)
  void transfer(
      double load, double dIn, double gibbs, double kappa, double maxMargin, double tolerance) {
    assertThat(TransferTheory.gibbs(load, dIn)).isCloseTo(gibbs, within(tolerance));
    assertThat(TransferTheory.kappa(load)).isCloseTo(kappa, within(tolerance));
    assertThat(TransferTheory.maxMargin(load, dIn)).isCloseTo(maxMargin, within(tolerance));
  }

  private static double capacity(Ensemble ensemble, double kappa) {
    return ensemble.capacity(kappa).orElseThrow().value();
  }
}
