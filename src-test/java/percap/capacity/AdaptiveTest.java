package percap.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.Arguments;

/** An adaptive run must give what exact thresholds give, for less. */
class AdaptiveTest {
  @Tag("backend")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "independent n=200",
        "biased n=140 label-bias=0.95 kappa=1 instances=600",
        "pairs n=128 overlap=-0.9 kappa=1 seed=8 instances=3000",
        "biased n=128 label-bias=0.8 input-bias=0.8 kappa=2 seed=16",
        "biased n=128 label-bias=0.8 kappa=2 instances=1000",
        "independent n=128 kappa=6 instances=3000",
        "independent n=3 instances=2000",
        "independent n=12 inputs=gaussian instances=2000",
        "independent n=130 instances=100",
        "independent n=130 kappa=0.5",
        "independent n=130 guess=0.2",
        "independent n=130 guess=9",
        "independent n=130 max-load=2.25",
        "independent n=130 max-load=2.03",
        "independent n=130 max-load=1.9",
        "distance n=130 d-in=0.1 d-out=0.5",
        "pairs n=130 overlap=0.8 kappa=0.2",
        "tuples n=130 size=3 overlap=0.5 instances=250",
        "biased n=130 label-bias=0.6 input-bias=0.3",
        "biased n=130 label-bias=0.3 kappa=1",
        "sequence n=130"
      })
  void theCapacityAndItsIntervalAreThoseOfExactThresholds(String line) {
    Capacity experiment = read(line);
    Estimate exact = experiment.measure();
    Estimate adaptive = experiment.adaptive().measure();
    assertThat(List.of(adaptive.alpha(), adaptive.capacity().low(), adaptive.capacity().high()))
        .isEqualTo(List.of(exact.alpha(), exact.capacity().low(), exact.capacity().high()));
    if (Double.isFinite(exact.stderr())) {
      assertThat(adaptive.stderr()).isCloseTo(exact.stderr(), withinPercentage(10));
    }
    Brackets all = exact.brackets().orElseThrow();
    Brackets some = adaptive.brackets().orElseThrow();
    for (int i = 0; i < all.size(); i++) {
      assertThat(some.low(i)).isLessThanOrEqualTo(all.low(i));
      assertThat(some.high(i).orElse(Integer.MAX_VALUE))
          .isGreaterThanOrEqualTo(all.high(i).orElse(Integer.MAX_VALUE));
      assertThat(some.low(i) > 0 || some.high(i).isPresent())
          .as("instance %d has a proof", i)
          .isTrue();
    }
  }

  @Test
  void mostThresholdsAreNotFoundExactlyAndTheThreadsChangeNothing() {
    Capacity experiment = read("independent n=300 instances=600").adaptive();
    try (ForkJoinPool one = new ForkJoinPool(1);
        ForkJoinPool five = new ForkJoinPool(5)) {
      Estimate alone = experiment.measure(one);
      Estimate shared = experiment.measure(five);
      assertThat(alone.brackets().orElseThrow().exact()).isLessThan(600 / 3);
      assertThat(shared.capacity()).isEqualTo(alone.capacity());
      assertThat(shared.brackets()).isEqualTo(alone.brackets());
    }
  }

  @Test
  void aPrecisionIsReachedWithTheIntervalOfExactThresholds() {
    Capacity experiment = read("independent n=150");
    Estimate adaptive = experiment.precision(0.005).adaptive().measure();
    Estimate exact = experiment.instances(adaptive.instances()).measure();
    assertThat(adaptive.stderr()).isBetween(0.004, 0.005);
    assertThat(List.of(adaptive.alpha(), adaptive.capacity().low(), adaptive.capacity().high()))
        .isEqualTo(List.of(exact.alpha(), exact.capacity().low(), exact.capacity().high()));
  }

  /** By Cover's count, half of all instances store 2N patterns. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"instances=500", "precision=0.006"})
  void itsIntervalsCoverTheTruth(String sampling) {
    Capacity experiment = read("independent n=200 " + sampling).adaptive();
    long covered =
        IntStream.range(0, 400)
            .mapToObj(seed -> experiment.seed(seed).measure().capacity())
            .filter(it -> it.low() <= 2 && 2 <= it.high())
            .count();
    assertThat(covered / 400.0).isBetween(0.93, 0.99);
  }

  private static Capacity read(String line) {
    String[] words = line.split("[ =]", -1);
    Map<String, String> values = new HashMap<>(Map.of("ensemble", words[0]));
    for (int k = 1; k < words.length; k += 2) {
      values.put(words[k], words[k + 1]);
    }
    if (!values.containsKey("precision")) {
      values.putIfAbsent("instances", "500");
    }
    return Capacity.read(new Arguments(values));
  }
}
