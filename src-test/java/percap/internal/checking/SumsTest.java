package percap.internal.checking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.ensemble.Ensemble;
import percap.internal.handles.Handles;
import percap.internal.matrix.PatternMatrix;

class SumsTest {
  /** The factors are whole numbers, so both are exact. The last size has several strips. */
  @ParameterizedTest
  @CsvSource({"1,1", "5,7", "40,8", "33,33", "300,100", "4100,2113"})
  void bytesSumAsEntriesDo(int count, int dimension) {
    PatternMatrix patterns = Handles.open(Ensemble.independent().at(dimension).draw(5, 0, count));
    assertThat(Sums.of(patterns)).isInstanceOf(SignSums.class);
    assertThat(results(Sums.of(patterns), count, dimension))
        .containsExactlyElementsOf(results(new EntrySums(patterns), count, dimension));
  }

  private static List<double[]> results(Sums sums, int count, int dimension) {
    Random random = new Random(count);
    double[] weights = random.ints(dimension, -999, 1000).asDoubleStream().toArray();
    double[] multipliers = random.ints(count, 0, 4).asDoubleStream().toArray();
    double[] fields = new double[count];
    double[] magnitudes = new double[count];
    sums.addFields(weights, count / 7, count, fields, magnitudes);
    int first = dimension / 2 & -Integer.SIZE;
    Sums.Columns columns = sums.columns(multipliers, count / 7, count, first, dimension - first);
    return List.of(fields, magnitudes, columns.sums, columns.magnitudes, columns.squares);
  }
}
