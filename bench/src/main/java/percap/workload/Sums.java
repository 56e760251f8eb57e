package percap.workload;

import java.util.stream.IntStream;

/** X' l. */
public final class Sums extends Product {
  private final double[] column;

  public Sums(String storage, int n) {
    super(storage, n);
    column = new double[patterns.count()];
    double[] entry = new double[Integer.SIZE];
    for (int i = 0; i < column.length; i++) {
      patterns.slice(i, 0, entry.length, entry);
      column[i] = entry[0];
    }
  }

  @Override
  void multiply(Operands operands) {
    products.combine(operands.multipliers, patterns.count(), operands.out);
  }

  @Override
  double firstEntry(Operands operands) {
    return IntStream.range(0, column.length)
        .mapToDouble(i -> column[i] * operands.multipliers[i])
        .sum();
  }
}
