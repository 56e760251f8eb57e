package percap.workload;

/**
 * A job on numbered instances, which JMH times and {@code bench/run compare} compiles against other
 * commits. Each kind has a file of its own, so that a commit which lacks its calls loses only that.
 */
public interface Workload {
  /** Not one that the solver was tuned on. The race gives its peers the same instances. */
  long SEED = 2718;

  /** Any two right answers overlap, whatever the version or the vector width. */
  record Answer(double low, double high) {
    public static Answer exactly(double value) {
      return new Answer(value, value);
    }

    public static Answer near(double value, double error) {
      return new Answer(value - error, value + error);
    }
  }

  /** Solves an instance, and throws if the answer fails its check. */
  Answer solve(int instance);

  /**
   * Takes a class below {@code percap}, its variant and N, as in {@code
   * workload.Margins:BINARY:333}.
   */
  static Workload of(String description) {
    String[] parts = description.split(":", -1);
    try {
      return Class.forName("percap." + parts[0])
          .asSubclass(Workload.class)
          .getConstructor(String.class, int.class)
          .newInstance(parts[1], Integer.parseInt(parts[2]));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot set up " + description, e);
    }
  }

  static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
