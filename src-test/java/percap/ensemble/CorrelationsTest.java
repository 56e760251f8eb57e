package percap.ensemble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static percap.ensemble.Samples.folded;
import static percap.ensemble.Samples.overlap;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import percap.patterns.Patterns;

/** Each ensemble has the statistics that it claims. At this N an overlap scatters by 0.002. */
class CorrelationsTest {
  private static final int WIDE = 250_000;

  @ParameterizedTest
  @CsvSource({
    "4,0.6,GAUSSIAN",
    "4,-0.33,GAUSSIAN",
    "3,1,GAUSSIAN",
    "4,0.6,BINARY",
    "4,-0.3,BINARY",
    "5,-0.2,BINARY",
    "3,-0.1,BINARY",
    "3,1,BINARY"
  })
  void equalTuples(int size, double overlap, Inputs inputs) {
    Patterns patterns =
        Ensemble.tuples(size, overlap).withInputs(inputs).at(WIDE).draw(1, 0, size + 1);
    for (int i = 0; i <= size; i++) {
      for (int k = 0; k <= i; k++) {
        assertThat(overlap(patterns, i, k))
            .isCloseTo(i == k ? 1 : i < size ? overlap : 0, within(0.011));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void matrixTuples(Inputs inputs) {
    double[][] matrix = {{1, 0.5, -0.2}, {0.5, 1, 0.1}, {-0.2, 0.1, 1}};
    Patterns patterns =
        Ensemble.tuples(OverlapMatrix.of(matrix)).withInputs(inputs).at(WIDE).draw(1, 0, 5);
    for (int i = 0; i < 5; i++) {
      for (int k = 0; k <= i; k++) {
        assertThat(overlap(patterns, i, k))
            .isCloseTo(i / 3 == k / 3 ? matrix[i % 3][k % 3] : 0, within(0.011));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void mixesHoldTheirSharesInEveryPrefix(Inputs inputs) {
    Patterns patterns =
        Ensemble.pairs(Mix.parse("0.8=0.2, -0.4=0.5, 0=0.3"))
            .withInputs(inputs)
            .at(20)
            .draw(1, 0, 200);
    int close = 0;
    for (int pair = 0; pair < 100; pair++) {
      close += Math.abs(overlap(patterns, 2 * pair, 2 * pair + 1) - 0.8) < 1e-6 ? 1 : 0;
      assertThat((double) close).isCloseTo(0.2 * (pair + 1), within(0.999));
    }
  }

  @ParameterizedTest
  @EnumSource
  void biasedInputsAndLabels(Inputs inputs) {
    Patterns patterns = Ensemble.biased(-0.7, 0.4).withInputs(inputs).at(50).draw(1, 0, 20_000);
    assertThat(IntStream.range(0, 20_000).map(patterns::label).average().orElseThrow())
        .isCloseTo(0.4, within(0.025));
    double[] entries =
        IntStream.range(0, 20_000)
            .boxed()
            .flatMapToDouble(
                i -> Arrays.stream(folded(patterns, i)).map(x -> x * patterns.label(i)))
            .toArray();
    assertThat(Arrays.stream(entries).average().orElseThrow()).isCloseTo(-0.7, within(0.003));
    assertThat(Arrays.stream(entries).map(x -> x * x).average().orElseThrow())
        .isCloseTo(1, within(0.005));
  }

  @ParameterizedTest
  @EnumSource
  void aSequenceSlidesByOneAndIsLabelledByItsNextValue(Inputs inputs) {
    Patterns patterns = Ensemble.sequence().withInputs(inputs).at(45).draw(1, 0, 100);
    for (int i = 0; i < 99; i++) {
      int label = patterns.label(i);
      int nextLabel = patterns.label(i + 1);
      double[] next = Arrays.stream(folded(patterns, i + 1)).map(x -> x * nextLabel).toArray();
      assertThat(Arrays.stream(folded(patterns, i), 1, 45).map(x -> x * label).toArray())
          .isEqualTo(Arrays.copyOf(next, 44));
      assertThat(Math.signum(next[44])).isEqualTo(label);
    }
  }
}
