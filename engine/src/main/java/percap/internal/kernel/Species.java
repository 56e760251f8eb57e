package percap.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** The vector shapes in use: one for each lane type, since a second would spoil type profiles. */
final class Species {
  static final int WIDTH =
      Math.min(Kernels.PAD * Float.SIZE, VectorShape.preferredShape().vectorBitSize());

  static final VectorSpecies<Float> FLOAT = VectorShape.forBitSize(WIDTH).withLanes(float.class);
  static final VectorSpecies<Integer> INT = FLOAT.withLanes(int.class);
  static final VectorSpecies<Short> SHORT = FLOAT.withLanes(short.class);
  static final VectorSpecies<Double> DOUBLE = FLOAT.withLanes(double.class);

  static final VectorShuffle<Float> SWAP_1 = swap(FLOAT, 1);
  static final VectorShuffle<Float> SWAP_2 = swap(FLOAT, 2);
  static final VectorShuffle<Float> SWAP_4 = swap(FLOAT, 4);
  static final VectorShuffle<Float> SWAP_8 = swap(FLOAT, 8);

  private Species() {}

  /** Whether the JIT can turn the kernels into vector instructions; emulation is far too slow. */
  static boolean inHardware() {
    // Every processor with 256-bit integer vectors has FMA, which saves loading the bean.
    return WIDTH >= 256
        || (WIDTH == 128
            && Boolean.parseBoolean(
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption("UseFMA")
                    .getValue()));
  }

  /** The shuffle that swaps lanes {@code distance} apart: one step of a fixed-order sum. */
  static <E> VectorShuffle<E> swap(VectorSpecies<E> species, int distance) {
    int[] lanes = new int[species.length()];
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = (lane ^ distance) % lanes.length;
    }
    return VectorShuffle.fromArray(species, lanes, 0);
  }
}
