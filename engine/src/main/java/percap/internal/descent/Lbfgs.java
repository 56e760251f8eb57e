package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import percap.internal.kernel.Kernels;

/** Search directions by limited-memory BFGS (Nocedal and Wright, algorithm 7.4). */
final class Lbfgs {
  private final int dimension;
  private final int memory;
  private final Preconditioner preconditioner;
  private final float[][] steps;
  private final float[][] changes;
  private final float[] curvatures;
  private final float[] shares;
  private int remembered;

  /** Estimates the inverse curvature. */
  private float scale;

  /** {@code memory} is the number of steps that shape a direction. */
  Lbfgs(int dimension, Preconditioner preconditioner, int memory) {
    this.dimension = dimension;
    this.memory = memory;
    this.preconditioner = preconditioner;
    scale = (float) (0.5 / (dimension * preconditioner.variance()));
    curvatures = new float[memory];
    shares = new float[memory];
    steps = new float[memory][];
    changes = new float[memory][];
    for (int slot = 0; slot < memory; slot++) {
      steps[slot] = Kernels.floats(dimension);
      changes[slot] = Kernels.floats(dimension);
    }
  }

  /** Records a step of {@code size} along a direction, with the negative gradient at its ends. */
  void remember(float size, float[] direction, float[] descentBefore, float[] descentAfter) {
    int slot = remembered % memory;
    FLOATS.mix(size, direction, 0, direction, steps[slot], dimension);
    FLOATS.mix(1, descentBefore, -1, descentAfter, changes[slot], dimension);
    curvatures[slot] = FLOATS.dot(steps[slot], changes[slot], dimension);
    float next = curvatures[slot] / preconditioner.squaredLength(changes[slot]);
    if (next > 0 && Float.isFinite(next)) {
      scale = next;
      remembered++;
    } else {
      remembered = 0;
    }
  }

  /** Multiplies the negative gradient by the estimate of the inverse Hessian. */
  void direction(float[] descent, float[] out) {
    int oldest = Math.max(0, remembered - memory);
    System.arraycopy(descent, 0, out, 0, out.length);
    for (int k = remembered - 1; k >= oldest; k--) {
      int slot = k % memory;
      shares[slot] = FLOATS.dot(steps[slot], out, dimension) / curvatures[slot];
      FLOATS.mix(-shares[slot], changes[slot], 1, out, out, dimension);
    }
    preconditioner.apply(out);
    FLOATS.mix(scale, out, 0, out, out, dimension);
    for (int k = oldest; k < remembered; k++) {
      int slot = k % memory;
      float back = FLOATS.dot(changes[slot], out, dimension) / curvatures[slot];
      FLOATS.mix(shares[slot] - back, steps[slot], 1, out, out, dimension);
    }
  }
}
