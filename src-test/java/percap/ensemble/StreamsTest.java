package percap.ensemble;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.ensemble.Samples.checksum;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import percap.internal.options.Catalogue;
import percap.patterns.Patterns;

@Tag("backend")
class StreamsTest {
  /** Stored results rely on these values: if this fails, mend the code and not the file. */
  @ParameterizedTest
  @CsvFileSource(resources = "/checksums.txt", delimiter = '|')
  void patternsNeverChangeAndLongerDrawsExtendShorterOnes(String options, String expected) {
    Map<String, String> given = new HashMap<>();
    for (String option : options.split(" ", -1)) {
      String[] sides = option.split("=", 2);
      given.put(sides[0], sides[1]);
    }
    Ensemble ensemble = Catalogue.read(new Arguments(given));
    Realisation realisation = ensemble.at(75);
    assertThat(Long.toHexString(checksum(realisation.draw(42, 3, 101), 101)))
        .as(options)
        .isEqualTo(expected);
    assertThat(Long.toHexString(checksum(realisation.draw(42, 3, 250), 101))).isEqualTo(expected);

    Map<String, String> written = new HashMap<>();
    Catalogue.describe(ensemble).forEach((name, value) -> written.put(name, value.toString()));
    assertThat(Catalogue.read(new Arguments(written))).isEqualTo(ensemble);
  }

  @Test
  void everyPartOfTheKeyMatters() {
    List<Long> firsts =
        List.of(
            first(1, Ensemble.distance(0.1, 0), 100, 0, 0),
            first(2, Ensemble.distance(0.1, 0), 100, 0, 0),
            first(1, Ensemble.distance(0.2, 0), 100, 0, 0),
            first(1, Ensemble.distance(0, 0.1), 100, 0, 0),
            first(1, Ensemble.distance(0.1, 0).withInputs(Inputs.GAUSSIAN), 100, 0, 0),
            first(1, Ensemble.independent(), 100, 0, 0),
            first(1, Ensemble.distance(0.1, 0), 110, 0, 0),
            first(1, Ensemble.distance(0.1, 0), 100, 1, 0),
            first(1, Ensemble.distance(0.1, 0), 100, 0, 1));
    assertThat(firsts).doesNotHaveDuplicates();
  }

  @Test
  void theKeyHoldsTheParametersReallyUsed() {
    assertThat(checksum(Ensemble.distance(0.104, -0.0).at(50).draw(1, 0, 5), 10))
        .isEqualTo(checksum(Ensemble.distance(0.1, 0).at(50).draw(1, 0, 5), 10));
  }

  private static long first(long seed, Ensemble ensemble, int dimension, int instance, int tuple) {
    return new Streams(seed, ensemble, dimension, instance).tuple(tuple).nextLong();
  }

  @Test
  void patternsDrawnOnAPoolAreThoseDrawnOnOneThread() {
    List<Ensemble> ensembles =
        List.of(
            Ensemble.biased(0.3, 0.2),
            Ensemble.distance(0.2, 0.4),
            Ensemble.tuples(7, 0.3),
            Ensemble.tuples(7, -0.1),
            Ensemble.tuples(OverlapMatrix.parse("1,0.3;0.3,1")),
            Ensemble.sequence());
    try (ForkJoinPool pool = new ForkJoinPool(3)) {
      for (Ensemble ensemble : ensembles) {
        for (Inputs inputs : Inputs.values()) {
          Realisation realisation = ensemble.withInputs(inputs).at(1000);
          Patterns alone = realisation.draw(1, 2, 3001);
          Patterns shared = pool.submit(() -> realisation.draw(1, 2, 3001)).join();
          assertThat(Samples.checksum(shared, shared.count()))
              .isEqualTo(Samples.checksum(alone, alone.count()));
        }
      }
    }
  }
}
