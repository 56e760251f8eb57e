package percap.internal.matrix;

/** A matrix in one of the compact storages, with no meaning attached to its entries. */
public interface Codes {
  /** As {@link PatternMatrix#slice}. */
  void slice(int row, int from, int to, double[] out);

  /** Vectors over the columns must have room for 64 entries past the last. */
  FloatProducts products();
}
