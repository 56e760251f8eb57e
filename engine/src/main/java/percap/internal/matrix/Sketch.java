package percap.internal.matrix;

/** Quick products that are right to about 1%, on a copy of the patterns. */
public interface Sketch extends FloatProducts {
  /**
   * Lets the patterns whose fields lie above the ceiling count as zero, until the next call.
   *
   * @return whether they do
   */
  default boolean focus(float[] fields, int count, float ceiling) {
    return false;
  }

  /** Whether it is right to about 0.1%. */
  boolean isFine();

  /** Lets all patterns count again. */
  default void unfocus() {}
}
