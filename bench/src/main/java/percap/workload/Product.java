package percap.workload;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import percap.ensemble.Ensemble;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.matrix.PatternMatrix;
import percap.internal.matrix.Products;
import percap.patterns.Patterns;
import percap.patterns.Samples;

/** A product that steers a search, on 2N by N entries held as BITS, INT8 or FLOATS. */
abstract class Product implements Workload {
  /**
   * The speed depends on how vectors lie across cache lines, so instances take turns with these.
   */
  private static final int COPIES = 16;

  private final Operands[] copies = new Operands[COPIES];

  /** Half of the multipliers are 0, as in a solver. */
  static final class Operands {
    final float[] weights;
    final float[] multipliers;
    final float[] out;

    Operands(int n, int seed) {
      SplittableRandom random = new SplittableRandom(seed);
      weights = Kernels.floats(n);
      multipliers = Kernels.floats(2 * n);
      out = Kernels.floats(2 * n + 2 * seed);
      for (int i = 0; i < 2 * n; i++) {
        weights[i / 2] = random.nextInt(-1, 2);
        multipliers[i] = random.nextInt(2);
      }
    }
  }

  final PatternMatrix patterns;
  final Products products;
  private final double[] expected = new double[COPIES];

  Product(String storage, int n) {
    patterns = Handles.open(draw(storage, n));
    products = patterns.products();
    Arrays.setAll(copies, seed -> new Operands(n, seed));
    Arrays.fill(expected, Double.NaN);
  }

  abstract void multiply(Operands operands);

  /** The product's first entry, by a plain loop. */
  abstract double firstEntry(Operands operands);

  @Override
  public final Answer solve(int instance) {
    int copy = instance % COPIES;
    if (Double.isNaN(expected[copy])) {
      expected[copy] = firstEntry(copies[copy]);
    }
    multiply(copies[copy]);
    double error = 1e-3 * patterns.length();
    Workload.check(Math.abs(copies[copy].out[0] - expected[copy]) < error, "a product is wrong");
    return Answer.near(copies[copy].out[0], error);
  }

  private static Patterns draw(String storage, int n) {
    if (storage.equals("BITS")) {
      return Ensemble.independent().at(n).draw(SEED, 0, 2 * n);
    }
    int levels = storage.equals("INT8") ? 127 : 2047;
    Samples samples =
        Samples.of(
            2 * n,
            n,
            (row, entries) -> {
              SplittableRandom random = new SplittableRandom(row);
              Arrays.setAll(entries, _ -> random.nextInt(-levels, levels + 1));
            });
    String held = Handles.open(samples).storage().name();
    Workload.check(held.equals(storage), "held as " + held);
    return samples.labelled(IntStream.generate(() -> 1).limit(2L * n).toArray());
  }
}
