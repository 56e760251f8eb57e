package percap.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import percap.internal.records.Outcome;
import percap.study.Sampling;
import percap.study.Sampling.Precision;

class StoppingRuleTest {
  /** Has the error that a law gives for its number of instances. */
  private static final class Scripted implements Tally<Double> {
    private final IntToDoubleFunction law;
    private int instances = 1;

    Scripted(IntToDoubleFunction law) {
      this.law = law;
    }

    /** The number of instances at which the rule ends the run. */
    int runUnder(StoppingRule rule) {
      while (rule.wantsMore(instances, this)) {
        instances++;
      }
      return instances;
    }

    @Override
    public void add(Outcome outcome) {
      throw new AssertionError("a rule only reads");
    }

    @Override
    public double stderr() {
      return law.applyAsDouble(instances);
    }

    @Override
    public boolean isHopeless() {
      return false;
    }

    @Override
    public Double conclude(List<String> notes, Effort effort) {
      return stderr();
    }
  }

  @Test
  void aPrecisionThatNeedsMillionsIsReachedThoughTheFirstErrorsAreTooLarge() {
    StoppingRule rule = new StoppingRule(new Precision(4e-4), Sampling.MOST_INSTANCES);
    int instances = new Scripted(m -> (m < 50 ? 1.5 : 1) / Math.sqrt(m)).runUnder(rule);
    assertThat(instances).isBetween(6_250_000, 7_812_500);
    assertThat(rule.refusal()).isEmpty();
  }

  @Test
  void oneThatNeedsTwiceTheLimitIsRefusedEarly() {
    StoppingRule rule =
        new StoppingRule(new Precision(1 / Math.sqrt(2e7)), Sampling.MOST_INSTANCES);
    assertThat(new Scripted(m -> 1 / Math.sqrt(m)).runUnder(rule)).isLessThan(60);
    assertThat(rule.refusal().orElseThrow()).hasMessageContaining("limit of 10000000");
  }

  @Test
  void aFloorInTheErrorIsFoundAndRefusesOnlyWhatLiesUnderIt() {
    IntToDoubleFunction law = m -> 0.05 + 1 / Math.sqrt(m);
    StoppingRule under = new StoppingRule(new Precision(0.04), Sampling.MOST_INSTANCES);
    assertThat(new Scripted(law).runUnder(under)).isLessThan(10_000);
    assertThat(under.refusal().orElseThrow()).hasMessageContaining("levelled off");
    StoppingRule over = new StoppingRule(new Precision(0.052), Sampling.MOST_INSTANCES);
    assertThat(new Scripted(law).runUnder(over)).isGreaterThan(250_000);
    assertThat(over.refusal()).isEmpty();
  }
}
