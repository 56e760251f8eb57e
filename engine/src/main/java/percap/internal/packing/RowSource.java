package percap.internal.packing;

/** Gives rows by number. Each is asked for several times, by one thread. */
public interface RowSource {
  /** Writes a row to the first entries of {@code out}. */
  void read(int row, double[] out);
}
