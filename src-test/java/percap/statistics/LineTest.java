package percap.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LineTest {
  /** The normal equations are [[2.25, 1.5], [1.5, 2]] (a, b) = (4.5, 4), worked by hand. */
  @Test
  void fitsWithWeightsAndGivesErrors() {
    Line line = Line.fit(new double[] {0, 1, 2}, new double[] {1, 3, 2}, new double[] {1, 1, 2});
    assertThat(line.intercept().value()).isCloseTo(4.0 / 3, within(1e-12));
    assertThat(line.slope().value()).isCloseTo(1, within(1e-12));
    assertThat(line.intercept().stderr()).isCloseTo(Math.sqrt(2 / 2.25), within(1e-12));
    assertThat(line.slope().stderr()).isCloseTo(1, within(1e-12));
    assertThat(line.chiSquare()).isCloseTo(1, within(1e-12));
    assertThat(line.goodness()).isCloseTo(0.3173105, within(1e-7));
  }
}
