package percap.ensemble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.patterns.Patterns;

/** An ensemble that gives only its name and its draws. */
class OwnEnsembleTest {
  private record Own() implements Ensemble {
    @Override
    public String name() {
      return "own";
    }

    @Override
    public Patterns draw(Streams streams, int dimension, int patterns) {
      return new Independent(Inputs.GAUSSIAN).draw(streams, dimension, patterns);
    }
  }

  @Test
  void isMeasuredWithoutATheory() {
    Estimate estimate = Capacity.of(new Own()).dimension(20).instances(200).measure();
    assertThat(estimate.alpha()).isBetween(1.85, 2.15);
    assertThat(estimate.theory()).isEmpty();
  }

  @Test
  void refusesOtherInputs() {
    assertThat(new Own().withInputs(Inputs.GAUSSIAN)).isEqualTo(new Own());
    assertThatThrownBy(() -> new Own().withInputs(Inputs.BINARY))
        .isInstanceOf(BadParameter.class)
        .hasMessage("inputs is binary; own takes only gaussian");
  }
}
