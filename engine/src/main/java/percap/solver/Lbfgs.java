package percap.solver;

import static percap.kernel.Kernels.FLOATS;

import percap.kernel.Kernels;

/** Search directions by limited-memory BFGS (Nocedal and Wright, algorithm 7.4). */
final class Lbfgs {
  private static final int MEMORY = 2;

  private final int dimension;
  private final Preconditioner preconditioner;
  private final float[] conditioned;
  private final float[][] steps = new float[MEMORY][];
  private final float[][] changes = new float[MEMORY][];
  private final float[] curvatures = new float[MEMORY];
  private final float[] shares = new float[MEMORY];
  private int remembered;
  private float scale;

  /** {@code scale} estimates the inverse curvature, until a step has measured it. */
  Lbfgs(int dimension, Preconditioner preconditioner, float scale) {
    this.dimension = dimension;
    this.preconditioner = preconditioner;
    this.scale = scale;
    conditioned = Kernels.floats(dimension);
    for (int slot = 0; slot < MEMORY; slot++) {
      steps[slot] = Kernels.floats(dimension);
      changes[slot] = Kernels.floats(dimension);
    }
  }

  /** Records a step of {@code size} along a direction, with the negative gradient at its ends. */
  void remember(float size, float[] direction, float[] descentBefore, float[] descentAfter) {
    int slot = remembered % MEMORY;
    FLOATS.mix(size, direction, 0, direction, steps[slot], dimension);
    FLOATS.mix(1, descentBefore, -1, descentAfter, changes[slot], dimension);
    curvatures[slot] = FLOATS.dot(steps[slot], changes[slot], dimension);
    System.arraycopy(changes[slot], 0, conditioned, 0, dimension);
    preconditioner.apply(conditioned);
    float next = curvatures[slot] / FLOATS.dot(changes[slot], conditioned, dimension);
    if (next > 0 && Float.isFinite(next)) {
      scale = next;
      remembered++;
    } else {
      remembered = 0;
    }
  }

  /** Multiplies the negative gradient by the estimate of the inverse Hessian. */
  void direction(float[] descent, float[] out) {
    int oldest = Math.max(0, remembered - MEMORY);
    System.arraycopy(descent, 0, out, 0, out.length);
    for (int k = remembered - 1; k >= oldest; k--) {
      int slot = k % MEMORY;
      shares[slot] = FLOATS.dot(steps[slot], out, dimension) / curvatures[slot];
      FLOATS.mix(-shares[slot], changes[slot], 1, out, out, dimension);
    }
    preconditioner.apply(out);
    FLOATS.mix(scale, out, 0, out, out, dimension);
    for (int k = oldest; k < remembered; k++) {
      int slot = k % MEMORY;
      float back = FLOATS.dot(changes[slot], out, dimension) / curvatures[slot];
      FLOATS.mix(shares[slot] - back, steps[slot], 1, out, out, dimension);
    }
  }
}
