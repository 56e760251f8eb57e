package percap.workload;

import java.util.stream.IntStream;

/** X w. */
public final class Fields extends Product {
  public Fields(String storage, int n) {
    super(storage, n);
  }

  @Override
  void multiply(Operands operands) {
    products.fields(operands.weights, patterns.count(), operands.out);
  }

  @Override
  double firstEntry(Operands operands) {
    double[] row = new double[patterns.dimension()];
    patterns.row(0, row);
    return IntStream.range(0, row.length).mapToDouble(j -> row[j] * operands.weights[j]).sum();
  }
}
