package percap.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;

class CapacityStudyTest {
  private static final Capacity PLAIN = Capacity.of(Ensemble.independent());

  /** Run folders hold these, and would not resume if they changed. */
  @ParameterizedTest
  @CsvSource({
    "10000,0,0",
    "10001,0,0.005",
    "20000,0,0.002",
    "20000,0.5,0.002",
    "20000,3,0.0005",
    "100000,0,0.001",
    "1000000,0,0.0005"
  })
  void theDefaultResolutionFollowsFromTheModelAlone(int dimension, double kappa, double expected) {
    Capacity experiment = PLAIN.dimension(dimension).kappa(kappa);
    Capacity other = experiment.seed(9).instances(3).method(Method.certified().withGuess(7));
    assertThat(new CapacityStudy(experiment).experiment().describe())
        .containsEntry("resolution", expected);
    assertThat(new CapacityStudy(other).experiment().describe())
        .containsEntry("resolution", expected);
  }

  @Test
  void aRefusalNamesTheBytesAndOptionsThatReallyHelp() {
    long memory = 8_000_000_000L;
    Capacity exact = PLAIN.dimension(100_000).resolution(0);
    String message = refusal(exact, memory);
    assertThat(message)
        .containsPattern("needs about \\d+.\\d GB, but 8.0 GB")
        .contains("`resolution=0.001`");
    new CapacityStudy(exact.resolution(0.001)).requireFit(memory);
    Matcher largest = Pattern.compile("`n=(\\d+)` or less").matcher(message);
    assertThat(largest.find()).isTrue();
    int fitting = Integer.parseInt(largest.group(1));
    new CapacityStudy(exact.dimension(fitting)).requireFit(memory);
    assertThat(refusal(exact.dimension(fitting + 1000), memory)).isNotEmpty();

    Capacity real = Capacity.of(Ensemble.independent().withInputs(Inputs.GAUSSIAN));
    assertThat(refusal(real.dimension(100_000), memory))
        .contains("`inputs=binary`")
        .doesNotContain("`resolution");
  }

  @Test
  void aCoarseEstimateIsNeverSurerThanTheExactOne() {
    Capacity experiment = PLAIN.dimension(300).instances(40);
    Estimate exact = experiment.measure();
    Estimate coarse = experiment.resolution(0.2).measure();
    assertThat(coarse.capacity().low()).isLessThan(exact.capacity().low());
    assertThat(coarse.capacity().high()).isGreaterThan(exact.capacity().high());
    assertThat(coarse.stderr()).isGreaterThan(0.09);
    assertThat(coarse.alpha()).isCloseTo(exact.alpha(), within(0.1));
  }

  @Test
  void oneBracketHasNoErrorAndIsItsOwnInterval() {
    Estimate one = PLAIN.dimension(300).instances(1).resolution(0.1).measure();
    Brackets brackets = one.brackets().orElseThrow();
    assertThat(one.stderr()).isNaN();
    assertThat(one.capacity().low()).isEqualTo(brackets.low(0) / 300.0);
    assertThat(one.capacity().high()).isEqualTo(brackets.high(0).orElseThrow() / 300.0);
  }

  private static String refusal(Capacity experiment, long memory) {
    return catchThrowableOfType(
            BadParameter.class, () -> new CapacityStudy(experiment).requireFit(memory))
        .getMessage();
  }
}
