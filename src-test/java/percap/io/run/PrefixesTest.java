package percap.io.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.study.Sampling;

class PrefixesTest {
  @Test
  void manyShardsThatAreWellAdvancedGiveAllThatTheyHave() {
    BitSet finished = new BitSet();
    finished.set(0, 10_000);
    IntStream.range(10_000, 12_000).filter(instance -> instance % 2 == 0).forEach(finished::set);
    assertThat(Prefixes.of(finished, shards(100))).isEqualTo(finished);
  }

  /** Shards are killed at one time, and an instance's value is correlated with its duration. */
  @ParameterizedTest
  @CsvSource({"4, 3", "16, 3", "100, 1.5", "100, 4", "100, 30", "1000, 3"})
  void theMeanOfWhatIsChosenLiesWithinItsError(int shards, double deadline) {
    Random random = new Random(shards);
    int covered = 0;
    for (int run = 0; run < 400; run++) {
      BitSet finished = new BitSet();
      double[] values = new double[shards * 100];
      for (int shard = 0; shard < shards; shard++) {
        double time = 0;
        for (int instance = shard; time <= deadline; instance += shards) {
          values[instance] = random.nextGaussian();
          time += Math.exp(0.12 * values[instance] + 0.33 * random.nextGaussian());
          finished.set(instance, time <= deadline);
        }
      }
      BitSet used = Prefixes.of(finished, shards(shards));
      double sum = used.stream().mapToDouble(instance -> values[instance]).sum();
      covered += Math.abs(sum) < 1.96 * Math.sqrt(used.cardinality()) ? 1 : 0;
    }
    assertThat(covered).isGreaterThanOrEqualTo(360);
  }

  private static List<Sampling> shards(int shards) {
    return IntStream.range(0, shards)
        .<Sampling>mapToObj(index -> new Sampling.Shard(1_000_000, index, shards))
        .toList();
  }
}
