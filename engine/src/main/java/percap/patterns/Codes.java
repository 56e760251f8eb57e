package percap.patterns;

/** A matrix in one of the compact storages, with no meaning attached to its entries. */
interface Codes {
  /** As {@link Patterns#slice}. */
  void slice(int row, int from, int to, double[] out);

  /** Vectors over the columns must have room for 64 entries past the last. */
  FloatProducts products();
}
