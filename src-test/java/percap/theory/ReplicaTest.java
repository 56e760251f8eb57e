package percap.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.capacity.VolumeForecast;
import percap.ensemble.Ensemble;
import percap.ensemble.Mix;
import percap.ensemble.Weights;
import percap.internal.formulas.TransferTheory;
import percap.internal.numerics.Normal;
import percap.internal.numerics.Sector;
import percap.internal.replica.Energy;
import percap.internal.replica.PairCapacity;
import percap.theory.Replica.BinaryCapacity;
import percap.theory.Replica.Saddle;

/** Limits, symmetries and identities, which reach where the reference tables do not. */
class ReplicaTest {
  @ParameterizedTest
  @CsvSource({"0.3, 1.1", "-2, 1", "-2, 3", "-40, -7", "-7, 300", "-3000, -2000"})
  void independentStabilitiesFactorise(double b, double a) {
    Energy pair = Energy.at(0, b, a);
    double log = Normal.logBelow(a) + Normal.logBelow(b);
    double slope = Math.pow(Normal.hazard(a), 2) + Math.pow(Normal.hazard(b), 2);
    assertThat(pair.log()).isCloseTo(log, withinPercentage(1e-11));
    assertThat(pair.slope()).isCloseTo(slope, withinPercentage(1e-11));
  }

  /** The values lie on both sides of each change of rule. */
  @ParameterizedTest
  @ValueSource(doubles = {1e-3, 1, 2.24, 2.26, 3.99, 4.01, 1e5})
  void twoEqualSectorsMakeAQuadrant(double h) {
    assertThat(2 * Sector.scaled(h, h))
        .isCloseTo(Math.pow(Normal.scaledAbove(h), 2), withinPercentage(1e-11));
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 0.5", "0.999998, 0.3, 0", "0.6, 900, 1", "-0.5, 2, 5", "-0.999998, 9, 0"})
  void theSlopeIsTheDerivativeOfTheEnergy(double overlap, double odds, double kappa) {
    double step = 1e-4 * odds;
    double rise =
        Energy.of(overlap, odds + step, kappa).log() - Energy.of(overlap, odds - step, kappa).log();
    assertThat(-(1 + odds) * rise / step)
        .isCloseTo(Energy.of(overlap, odds, kappa).slope(), withinPercentage(1e-5));
  }

  @ParameterizedTest
  @EnumSource(Weights.class)
  void unrelatedSetsAreOneSetOfTwiceTheLoad(Weights weights) {
    VolumeForecast single = forecast(Ensemble.independent(), weights, 0.4, 0.3);
    assertSameSaddle(forecast(Ensemble.distance(0.5, 0.3), weights, 0.2, 0.3), single);
    assertSameSaddle(forecast(Ensemble.pairs(0), weights, 0.4, 0.3), single);
    assertSameSaddle(forecast(Ensemble.pairs(1), weights, 0.8, 0.3), single);
    assertSameSaddle(forecast(Ensemble.tuples(1, 0), weights, 0.4, 0.3), single);
    assertThat(single.omega()).isNaN();
  }

  @ParameterizedTest
  @EnumSource(Weights.class)
  void equivalentEnsemblesAgree(Weights weights) {
    VolumeForecast sets = forecast(Ensemble.distance(0.2, 0.25), weights, 0.3, 0);
    assertSameSaddle(forecast(Ensemble.distance(0.8, 0.75), weights, 0.3, 0), sets);
    Ensemble mix = Ensemble.pairs(Mix.parse("0.6=0.75,-0.6=0.25"));
    assertSameSaddle(forecast(mix, weights, 0.6, 0), sets);
    assertSameSaddle(
        forecast(Ensemble.tuples(2, -0.4), weights, 0.5, 0),
        forecast(Ensemble.pairs(-0.4), weights, 0.5, 0));
    assertThat(VolumeForecast.of(Ensemble.tuples(3, 0.1), weights, 0.5, 0)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Weights.class)
  void equalSetsCostNothingAndContradictoryOnesEverything(Weights weights) {
    assertThat(forecast(Ensemble.distance(0, 0), weights, 0.5, 0).omega()).isZero();
    assertThat(forecast(Ensemble.distance(1, 1), weights, 0.5, 0).omega()).isZero();
    assertThat(forecast(Ensemble.distance(1e-6, 0), weights, 0.5, 0).omega()).isBetween(1e-4, 1e-3);
    assertThat(forecast(Ensemble.distance(0, 0.1), weights, 1e-9, 0))
        .isEqualTo(
            new VolumeForecast(Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    assertThat(forecast(Ensemble.distance(0.1, 0), weights, 2, 0).omega()).isNaN();
    assertThat(Replica.ofPairs(-1).binaryCapacity(0))
        .isEqualTo(new BinaryCapacity(0, Double.NaN, 0, 0));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.8, -0.3, -0.999998})
  void theFirstPairsEachKeepTheirWedge(double overlap) {
    double wedge = Math.log((1 - PairCapacity.angle(overlap)) / 2);
    Replica replica = Replica.ofPairs(overlap);
    assertThat(replica.spherical(1e-9, 0).orElseThrow().entropy())
        .isCloseTo(1e-9 * wedge, withinPercentage(1e-5));
    assertThat(replica.binary(1e-9, 0).orElseThrow().entropy())
        .isCloseTo(Math.log(2) + 1e-9 * wedge, within(1e-13));
    assertThat(replica.spherical(0, 0)).contains(new Saddle(0, 0));
  }

  /** The capacity comes from a closed form that the saddle point's equation does not use. */
  @ParameterizedTest
  @CsvSource({"1, 0", "0.8, 0", "-0.6, 0.5", "0.3, 5", "-0.999998, 0", "0.5, 1e6"})
  void theVolumeClosesAtTheCapacity(double overlap, double kappa) {
    Replica replica = Replica.ofPairs(overlap);
    double capacity = PairCapacity.of(overlap, kappa) / 2;
    Saddle near = replica.spherical(capacity * (1 - 1e-7), kappa).orElseThrow();
    Saddle nearer = replica.spherical(capacity * (1 - 1e-11), kappa).orElseThrow();
    double rate = (1 - near.overlap()) / 1e-7;
    assertThat(rate).isBetween(0.5, 1.001);
    assertThat((1 - nearer.overlap()) / 1e-11).isCloseTo(rate, withinPercentage(0.1));
    assertThat(nearer.entropy() - near.entropy())
        .isCloseTo(Math.log(1e-4) / (2 * rate), withinPercentage(0.1));
    assertThat(replica.spherical(capacity, kappa)).isEmpty();
    assertThat(replica.odds(0, kappa)).isZero();
    assertThat(replica.odds(capacity * (1 - 1e-7), kappa))
        .isCloseTo(near.overlap() / (1 - near.overlap()), withinPercentage(1e-4));
    assertThat(replica.odds(2 * capacity, kappa)).isInfinite();
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "0.8, 0.5", "-0.999998, 0", "-0.999998, 5", "1, 5", "1, 1e3", "0.5, 1e6"})
  void binarySolutionsEndAtZeroEntropy(double overlap, double kappa) {
    Replica replica = Replica.ofPairs(overlap);
    BinaryCapacity capacity = replica.binaryCapacity(kappa);
    assertThat(capacity.stability()).isBetween(capacity.zeroEntropy(), capacity.replicaSymmetric());
    Saddle last = replica.binary(capacity.zeroEntropy() * (1 - 1e-7), kappa).orElseThrow();
    assertThat(last.entropy()).isStrictlyBetween(0.0, 1e-3);
    assertThat(last.overlap()).isCloseTo(capacity.overlap(), within(1e-3));
    assertThat(replica.binary(capacity.zeroEntropy(), kappa)).isEmpty();
    assertThat(replica.binary(capacity.stability(), kappa)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 0.1, 0.4, 0.9})
  void transferHasItsLimits(double dIn) {
    double theta = PairCapacity.angle(1 - 2 * dIn);
    assertThat(TransferTheory.gibbs(1e-9, dIn)).isCloseTo(theta, within(1e-9));
    assertThat(TransferTheory.maxMargin(1e-9, dIn)).isEqualTo(Math.rint(dIn));
    double full = Math.nextDown(2.0);
    assertThat(TransferTheory.gibbs(full, dIn)).isCloseTo(0.25 + theta / 2, within(1e-9));
    assertThat(TransferTheory.maxMargin(full, dIn)).isCloseTo(0.25 + theta / 2, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 1})
  void transferIsTrivialForEqualUnrelatedAndOppositeSets(double dIn) {
    double beside = Math.abs(dIn - 1e-15);
    assertThat(TransferTheory.gibbs(1, dIn))
        .isEqualTo(dIn)
        .isCloseTo(TransferTheory.gibbs(1, beside), within(1e-6));
    assertThat(TransferTheory.maxMargin(1, dIn))
        .isEqualTo(dIn)
        .isCloseTo(TransferTheory.maxMargin(1, beside), within(1e-6));
  }

  @Test
  void refusalsNameTheValue() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replica.independent().spherical(Double.NaN, 0))
        .withMessageContaining("load is NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replica.independent().binaryCapacity(-1))
        .withMessageContaining("kappa is -1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replica.ofPairs(1.5))
        .withMessageContaining("overlap 1.5");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TransferTheory.gibbs(2, 0.1))
        .withMessageContaining("load is 2");
  }

  private static VolumeForecast forecast(
      Ensemble ensemble, Weights weights, double load, double kappa) {
    return VolumeForecast.of(ensemble, weights, load, kappa).orElseThrow();
  }

  private static void assertSameSaddle(VolumeForecast found, VolumeForecast expected) {
    assertThat(found.overlap()).isCloseTo(expected.overlap(), within(1e-10));
    assertThat(found.entropy()).isFinite().isCloseTo(expected.entropy(), within(1e-10));
  }
}
