package percap.internal.matrix;

/** The products that steer a search. See {@link Products}. */
public interface FloatProducts {
  /** X w for the first {@code count} patterns. Later entries of {@code out} may be overwritten. */
  void fields(float[] weights, int count, float[] out);

  /** X' l over the first {@code count} patterns. */
  void combine(float[] multipliers, int count, float[] out);
}
