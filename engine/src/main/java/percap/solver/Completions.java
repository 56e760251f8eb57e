package percap.solver;

import percap.kernel.Kernels;

/**
 * Settles the lowest weights all at once. Given the upper ones, a pattern has some <i>slack</i>:
 * the distance that is left of its radius. For each pattern and slack, a table holds the set of
 * settings of the lowest weights that store it, a bit a setting.
 */
final class Completions {
  /** The weights whose settings fill one int. */
  private static final int WORD_BITS = 5;

  /** Fewer weights than these do not fill the widest vector, so they would save nothing. */
  private static final int FEWEST = 9;

  /** A larger table would not stay in the cache. */
  private static final long CACHE_BYTES = 1 << 20;

  /** Where the empty set starts. */
  static final int EMPTY = 0;

  /** The number of lowest weights. */
  final int bits;

  /** The ints of one set. */
  final int words;

  final int[] table;
  private final Balls balls;

  /** Takes as many of the {@code wanted} weights as are worth a table. */
  Completions(Balls balls, int wanted) {
    this.balls = balls;
    int count = balls.centres.length;
    bits = bits(balls.dimension, count, wanted);
    words = words(bits);
    table = new int[Math.toIntExact(bytes(count, bits) / Integer.BYTES)];
    for (int i = 0; i < count; i++) {
      tabulate(i, (int) (balls.centres[i] & ((1 << bits) - 1)));
    }
  }

  static int bits(int dimension, int patterns, int wanted) {
    // Filling the table must not cost more than using it, once for each setting of the rest.
    int bits = Math.max(FEWEST, Math.min(wanted, dimension - 8));
    while (bits > FEWEST && bytes(patterns, bits) > CACHE_BYTES) {
      bits--;
    }
    return Math.min(bits, dimension);
  }

  static long bytes(int patterns, int bits) {
    return (1 + patterns * (bits + 1L)) * words(bits) * Integer.BYTES;
  }

  private static int words(int bits) {
    return Kernels.padded(Math.ceilDiv(1 << bits, Integer.SIZE));
  }

  /** The slack that the upper weights leave to a pattern. The lowest ones are ignored. */
  int slack(int pattern, long weights) {
    return balls.radius - Long.bitCount((weights ^ balls.centres[pattern]) >>> bits);
  }

  /** Where the set starts that stores a pattern with this slack. */
  int start(int pattern, int slack) {
    return slack < 0 ? EMPTY : (1 + pattern * (bits + 1) + Math.min(slack, bits)) * words;
  }

  private void tabulate(int pattern, int centre) {
    // Entry bits + d is the ball of radius d within one word, for d from -bits up to bits.
    int[] within = new int[2 * bits + 1];
    for (int setting = 0; setting < Math.min(Integer.SIZE, 1 << bits); setting++) {
      within[bits + Integer.bitCount(setting ^ (centre % Integer.SIZE))] |= 1 << setting;
    }
    for (int d = 1; d < within.length; d++) {
      within[d] |= within[d - 1];
    }
    int used = Math.ceilDiv(1 << bits, Integer.SIZE);
    for (int slack = 0; slack <= bits; slack++) {
      for (int k = 0, start = start(pattern, slack); k < used; k++) {
        table[start + k] = within[bits + slack - Integer.bitCount(k ^ (centre >> WORD_BITS))];
      }
    }
  }
}
