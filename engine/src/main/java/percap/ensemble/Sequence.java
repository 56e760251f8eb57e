package percap.ensemble;

import percap.internal.handles.Handles;
import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.RealPatterns;
import percap.patterns.Patterns;

/**
 * A window of N values that slides along one open sequence of independent values; the label is the
 * sign of the next value. The whole sequence is a single tuple.
 */
record Sequence(Inputs inputs) implements BuiltIn {
  @Override
  public String name() {
    return "sequence";
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    return new Sequence(inputs);
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    if (inputs == Inputs.BINARY) {
      int[] values = new int[BitPatterns.words(patterns + dimension) + 1];
      Draws.bits(streams.tuple(0), values);
      BitPatterns.Builder builder = new BitPatterns.Builder(patterns, dimension);
      Draws.split(
          patterns,
          patterns,
          dimension,
          inputs,
          (from, to) -> {
            int[] input = new int[BitPatterns.words(dimension)];
            for (int i = from; i < to; i++) {
              for (int k = 0; k < input.length; k++) {
                input[k] = wordAt(values, i + Integer.SIZE * k);
              }
              builder.set(i, input, 1 - 2 * (wordAt(values, i + dimension) & 1));
            }
          });
      return Handles.wrap(builder.build());
    }
    double[] values = new double[patterns + dimension];
    Draws.normals(streams.tuple(0), values);
    RealPatterns.Builder builder = new RealPatterns.Builder(patterns, dimension);
    Draws.split(
        patterns,
        patterns,
        dimension,
        inputs,
        (from, to) -> {
          double[] input = new double[dimension];
          for (int i = from; i < to; i++) {
            System.arraycopy(values, i, input, 0, dimension);
            builder.set(i, input, values[i + dimension] < 0 ? -1 : 1);
          }
        });
    return Handles.wrap(builder.build());
  }

  /** The 32 bits from this position on. */
  private static int wordAt(int[] words, int position) {
    int k = position / Integer.SIZE;
    long both = ((long) words[k + 1] << Integer.SIZE) | Integer.toUnsignedLong(words[k]);
    return (int) (both >>> (position % Integer.SIZE));
  }
}
