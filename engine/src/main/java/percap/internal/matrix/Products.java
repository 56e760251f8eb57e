package percap.internal.matrix;

import org.jspecify.annotations.Nullable;

/**
 * The products of a matrix X of folded patterns that solvers are written in. They are for one
 * caller at a time, but for {@link #block}. Large products are shared with the caller's pool.
 *
 * <p>Vectors come from {@code Kernels.floats} or {@code Kernels.doubles}, and inputs are zero past
 * their length. The float products steer a search; the double ones keep at least 44 bits.
 */
public interface Products extends FloatProducts {
  void fields(double[] weights, int count, double[] out);

  void combine(double[] multipliers, int count, double[] out);

  /** A sketch, if making one pays for many products. */
  @Nullable Sketch sketch();

  /** Gathers 16 patterns. Where a number is negative, that pattern's overlaps are arbitrary. */
  Block block(int[] patterns);

  /** Sixteen patterns, laid out for Gram matrices. */
  interface Block {
    /**
     * Sets {@code tile[16 i + j]} to minus the product of pattern i here and j in the other.
     * Threads may share blocks, each with {@code scratch} of its own, as long as a tile.
     */
    default void negatedOverlaps(Block other, double[] tile, int[] scratch) {
      for (int slab = 0; slab < slabs(); slab++) {
        negatedOverlaps(other, slab, tile, scratch);
      }
    }

    /** One step of that. The steps come in order, on the same tile. */
    void negatedOverlaps(Block other, int slab, double[] tile, int[] scratch);

    /** The number of steps, each of which stays within the cache. */
    default int slabs() {
      return 1;
    }
  }
}
