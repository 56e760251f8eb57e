package percap.ensemble;

import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;

/**
 * The random streams of one instance, one for each tuple, so that tuples can be drawn in any order.
 *
 * <p>A stream is xoroshiro128++, started from a 128-bit hash of the seed, the ensemble's name,
 * inputs and parameters, N, the instance's number and the tuple's. Stored results rely on every
 * detail of this class and of the ensembles' draws.
 */
public final class Streams {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private long left = GOLDEN_RATIO;
  private long right = 0x6a09e667f3bcc909L;

  private Streams() {}

  /** The streams of anything else that is numbered and has a name. */
  public static Streams of(long seed, String name, int instance) {
    Streams streams = new Streams();
    streams.absorb(seed);
    streams.absorb(name);
    streams.absorb(instance);
    return streams;
  }

  Streams(long seed, Ensemble ensemble, int dimension, int instance) {
    absorb(seed);
    absorb(ensemble.name());
    absorb(ensemble.inputs().toString());
    for (Map.Entry<String, Object> parameter : ensemble.parameters().entrySet()) {
      absorb(parameter.getKey());
      if (parameter.getValue() instanceof Number number) {
        absorb(Double.doubleToLongBits(number.doubleValue()));
      } else {
        absorb(parameter.getValue().toString());
      }
    }
    absorb(dimension);
    absorb(instance);
  }

  /** A fresh generator at the start of a tuple's stream. */
  public UniformRandomProvider tuple(int number) {
    long first = mix(left + GOLDEN_RATIO * number);
    return new XoRoShiRo128PlusPlus(first, mix(right + first));
  }

  private void absorb(String text) {
    absorb(text.length());
    for (int i = 0; i < text.length(); i++) {
      absorb(text.charAt(i));
    }
  }

  private void absorb(long word) {
    left = mix(left ^ word) + right;
    right = mix(right + GOLDEN_RATIO) ^ left;
  }

  /** The bijective output function of SplitMix64. */
  private static long mix(long word) {
    long z = (word ^ (word >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
