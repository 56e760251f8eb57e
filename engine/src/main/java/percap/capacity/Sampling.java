package percap.capacity;

import percap.ensemble.BadParameter;

/** How many instances an experiment takes. They are always those numbered from 0 up. */
public sealed interface Sampling {
  int MOST_INSTANCES = 10_000_000;

  /** The most instances that may be taken. */
  default int most() {
    return this instanceof Instances(int count) ? count : MOST_INSTANCES;
  }

  /** A fixed number. */
  record Instances(int count) implements Sampling {
    public Instances {
      BadParameter.within("instances", count, 1, MOST_INSTANCES);
    }
  }

  /**
   * As many as it takes to bring the standard error down to {@code stderr}. The error is looked at
   * after 32 instances, and then whenever their number has grown by a quarter.
   */
  record Precision(double stderr) implements Sampling {
    static final int FIRST_LOOK = 32;

    public Precision {
      if (!(stderr > 0 && Double.isFinite(stderr))) {
        throw new BadParameter(
            "precision", "is " + BadParameter.show(stderr) + "; it must be above 0");
      }
    }

    static int nextLook(int instances) {
      return instances + instances / 4;
    }
  }
}
