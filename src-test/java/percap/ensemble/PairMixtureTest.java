package percap.ensemble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static percap.ensemble.Samples.folded;
import static percap.ensemble.Samples.overlap;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.patterns.Patterns;

class PairMixtureTest {
  @ParameterizedTest
  @CsvSource({
    "0.1,0.3,BINARY,70",
    "0.9,1,BINARY,40",
    "0,0.5,BINARY,33",
    "1,0,BINARY,64",
    "0.137,0.77,GAUSSIAN,5",
    "1,0.5,GAUSSIAN,1"
  })
  void distancesAreExactAndEveryPrefixHoldsItsShare(
      double dIn, double dOut, Inputs inputs, int dimension) {
    Patterns patterns =
        Ensemble.distance(dIn, dOut).withInputs(inputs).at(dimension).draw(1, 0, 300);
    int discordant = 0;
    for (int pair = 0; pair < 300; pair++) {
      int agreement = patterns.label(2 * pair) * patterns.label(2 * pair + 1);
      discordant += agreement < 0 ? 1 : 0;
      assertThat(agreement * overlap(patterns, 2 * pair, 2 * pair + 1))
          .isCloseTo(1 - 2 * dIn, within(2e-7));
      assertThat(overlap(patterns, 2 * pair + 1, 2 * pair + 1)).isCloseTo(1, within(2e-7));
      assertThat((double) discordant).isCloseTo(dOut * (pair + 1), within(0.501));
    }
  }

  @Test
  void everyInputIsFlippedEquallyOften() {
    Patterns patterns = Ensemble.pairs(0.5).withInputs(Inputs.BINARY).at(40).draw(1, 0, 20_000);
    int[] flips = new int[40];
    for (int i = 0; i < 20_000; i += 2) {
      double[] first = folded(patterns, i);
      double[] second = folded(patterns, i + 1);
      Arrays.setAll(flips, j -> flips[j] + (first[j] == second[j] ? 0 : 1));
    }
    assertThat(Arrays.stream(flips).sum()).isEqualTo(100_000);
    assertThat(Arrays.stream(flips)).allMatch(count -> Math.abs(count - 2500) < 4 * 43.3);
  }

  @Test
  void roundingIsReportedAndTheTheoryFollowsIt() {
    Realisation rounded = Ensemble.distance(0.113, 0).at(100);
    assertThat(rounded.ensemble()).isEqualTo(Ensemble.distance(0.11, 0));
    assertThat(rounded.notes()).singleElement().asString().contains("0.113", "11 flipped");
    assertThat(Ensemble.distance(0.07, 0).at(100).notes()).isEmpty();
  }

  @Test
  void aDistanceThatRoundsToNothingOrEverythingIsRefused() {
    assertThatThrownBy(() -> Ensemble.distance(0.001, 0).at(100))
        .hasMessageContainingAll("d-in", "none");
    assertThatThrownBy(() -> Ensemble.distance(0.999, 0).at(100))
        .hasMessageContainingAll("d-in", "all");
  }

  @ParameterizedTest
  @CsvSource({
    "0.04,0.5,true",
    "0.05,0.5,false",
    "0.04,0,false",
    "0.96,0.5,true",
    "0.95,0,false",
    "0.96,1,false"
  })
  void pairsOutOfGeneralPositionAreNoted(double dIn, double dOut, boolean noted) {
    assertThat(Ensemble.distance(dIn, dOut).at(100).notes().toString().contains("general position"))
        .isEqualTo(noted);
  }

  @Test
  void anyNumberOfKindsStaysWithinOneOfItsShare() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      double[] weights = random.doubles(1 + trial % 30).map(x -> x * x * x).toArray();
      double total = Arrays.stream(weights).sum();
      double[] shares = Arrays.stream(weights).map(x -> x / total).toArray();
      int[] given = new int[shares.length];
      int[] order = Allotment.order(shares, 500);
      double worst = 0;
      for (int place = 0; place < order.length; place++) {
        given[order[place]]++;
        for (int kind = 0; kind < shares.length; kind++) {
          worst = Math.max(worst, Math.abs(given[kind] - shares[kind] * (place + 1)));
        }
      }
      assertThat(worst).isLessThan(1);
    }
  }
}
