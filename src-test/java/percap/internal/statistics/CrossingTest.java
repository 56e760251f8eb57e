package percap.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.statistics.Measured;

class CrossingTest {
  @Test
  void interpolatesBetweenWholeCounts() {
    // The share above 10 is 4/5, and above 11 it is 1/5.
    assertThat(Crossing.of(new int[] {11, 10, 11, 14, 11}).value()).isEqualTo(10.5);
    // The share above 3 is 1, and above 4 it is 1/4.
    assertThat(Crossing.of(new int[] {4, 4, 4, 9}).value()).isCloseTo(3 + 2.0 / 3, within(1e-12));
  }

  @Test
  void takesTheMiddleOfAFlatStretch() {
    // The share is 1/2 from 10 to 19.
    assertThat(Crossing.of(new int[] {10, 20}).value()).isEqualTo(14.5);
  }

  @Test
  void tiesLeaveAnError() {
    int[] same = new int[100];
    Arrays.fill(same, 7);
    Measured crossing = Crossing.of(same);
    assertThat(crossing.stderr()).isCloseTo(0.05, within(1e-12));
    assertThat(crossing.high() - crossing.low()).isCloseTo(0.196, within(1e-3));
  }

  @Test
  void oneThresholdHasNoError() {
    assertThat(Crossing.of(new int[] {5})).isEqualTo(new Measured(4.5, Double.NaN, 4, 5));
  }

  @Test
  void wideBracketsWidenTheEstimate() {
    Measured low = new Measured(10, 1, 8, 12);
    assertThat(Measured.between(low, new Measured(14, 0.5, 13, 15)))
        .isEqualTo(new Measured(12, 3, 8, 15));
    Measured open =
        Measured.between(low, Crossing.of(new int[] {9, Crossing.UNBOUNDED, Crossing.UNBOUNDED}));
    assertThat(open).isEqualTo(new Measured(Double.NaN, Double.NaN, 8, Double.POSITIVE_INFINITY));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 6, 10, 30, 1000})
  void errorsAreHonestAtAnySampleSize(int count) {
    Random random = new Random(count);
    int covered = 0;
    double squaredErrors = 0;
    double squaredMisses = 0;
    for (int trial = 0; trial < 4000; trial++) {
      int[] thresholds = new int[count];
      Arrays.setAll(thresholds, _ -> (int) Math.ceil(random.nextGaussian(400, 20)));
      Measured crossing = Crossing.of(thresholds);
      covered += crossing.low() <= 400 && 400 <= crossing.high() ? 1 : 0;
      squaredErrors += crossing.stderr() * crossing.stderr();
      squaredMisses += (crossing.value() - 400) * (crossing.value() - 400);
    }
    assertThat(covered / 4000.0).isBetween(0.93, 0.99);
    assertThat(Math.sqrt(squaredErrors / squaredMisses)).isBetween(0.93, 1.3);
  }
}
