package percap.ensemble;

import java.util.function.ToIntBiFunction;
import org.apache.commons.rng.UniformRandomProvider;
import percap.internal.handles.Handles;
import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.RealPatterns;
import percap.patterns.Patterns;

/**
 * Draws patterns that are each a tuple of their own. A law fills an input and returns its label.
 */
record Singles(Streams streams, int dimension, int patterns) {
  Patterns bits(ToIntBiFunction<UniformRandomProvider, int[]> law) {
    BitPatterns.Builder builder = new BitPatterns.Builder(patterns, dimension);
    Draws.split(
        patterns,
        patterns,
        dimension,
        Inputs.BINARY,
        (from, to) -> {
          int[] input = new int[BitPatterns.words(dimension)];
          for (int i = from; i < to; i++) {
            builder.set(i, input, law.applyAsInt(streams.tuple(i), input));
          }
        });
    return Handles.wrap(builder.build());
  }

  Patterns reals(ToIntBiFunction<UniformRandomProvider, double[]> law) {
    RealPatterns.Builder builder = new RealPatterns.Builder(patterns, dimension);
    Draws.split(
        patterns,
        patterns,
        dimension,
        Inputs.GAUSSIAN,
        (from, to) -> {
          double[] input = new double[dimension];
          for (int i = from; i < to; i++) {
            builder.set(i, input, law.applyAsInt(streams.tuple(i), input));
          }
        });
    return Handles.wrap(builder.build());
  }
}
