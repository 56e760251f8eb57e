package percap.internal.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.internal.matrix.PatternMatrixTest.narrow;

import org.junit.jupiter.api.Test;
import percap.ensemble.Ensemble;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.patterns.Patterns;

class BitMatrixTest {
  @Test
  void aMatrixOfMoreThanTwoBillionEntriesIsMultipliedToItsLastCorner() {
    int count = 66_000;
    int dimension = 33_000;
    Patterns patterns = Ensemble.independent().at(dimension).draw(1, 0, count);
    double[] last = Kernels.doubles(dimension);
    patterns.row(count - 1, last);
    Products products = Handles.open(patterns).products();
    float[] fields = Kernels.floats(count);
    products.fields(narrow(last), count, fields);
    assertThat(fields[count - 1]).isEqualTo(dimension);

    float[] onlyLast = Kernels.floats(count);
    onlyLast[count - 1] = 1;
    float[] sum = Kernels.floats(dimension);
    products.combine(onlyLast, count, sum);
    assertThat(sum).isEqualTo(narrow(last));
  }
}
