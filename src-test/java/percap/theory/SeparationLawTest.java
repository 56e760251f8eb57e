package percap.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import percap.internal.formulas.TupleTheory;
import percap.theory.SeparationLaw.Moments;

/** The law where N or the tuples are large. */
class SeparationLawTest {
  @Test
  void singlePatternsHaveCoversMomentsAtTheLargestN() {
    Moments moments = new SeparationLaw(1_000_000, 1, SeparationLaw.RAY).threshold(1);
    assertThat(moments.mean()).isCloseTo(2_000_001, within(1e-5));
    assertThat(moments.variance()).isCloseTo(2_000_000, within(0.05));
    assertThat(moments.median()).isEqualTo(2_000_000);
  }

  /** The threshold is the first member of the tuple at which single patterns would fail. */
  @Test
  void repeatedPatternsStretchCoversLaw() {
    Moments moments = new SeparationLaw(50, 10_000, TupleTheory.cone(1)).threshold(1);
    assertThat(moments.mean()).isCloseTo(10_000 * 100 + 1, within(1e-4));
    assertThat(moments.variance()).isCloseTo(1e8 * 100, within(100.0));
    assertThat(moments.median()).isEqualTo(10_000 * 99 + 1);
  }

  @Test
  void aThresholdInsideOneTupleOfIndependentPatternsIsCovers() {
    Moments moments = new SeparationLaw(300, 5000, TupleTheory.cone(0)).threshold(1);
    assertThat(moments.mean()).isCloseTo(601, within(1e-6));
    assertThat(moments.variance()).isCloseTo(600, within(1e-4));
  }

  @Test
  void theMeanIsTheSumOfTheProbabilities() {
    SeparationLaw law = new SeparationLaw(20, 150, TupleTheory.cone(0.3));
    assertThat(law.threshold(1).mean())
        .isCloseTo(Arrays.stream(law.probabilities(0, 3000)).sum(), within(1e-7));
  }
}
