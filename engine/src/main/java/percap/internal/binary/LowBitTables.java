package percap.internal.binary;

import percap.internal.kernel.Kernels;

/**
 * Settles the lowest weights all at once. Given the upper ones, a pattern has some <i>slack</i>:
 * the distance that is left of its radius. For each pattern and slack, a table holds the set of
 * settings of the lowest weights that store it, a bit a setting.
 *
 * <p>The first half of a set is the settings with an even number of -1, and the second those with
 * an odd one. Within a half, a setting's place is its bits without the highest, which they imply.
 */
final class LowBitTables {
  /** Fewer weights than these leave half a set short of the widest vector. */
  private static final int FEWEST = 10;

  /** A larger table would not stay in the cache. */
  private static final long CACHE_BYTES = 2 << 20;

  /** Where the empty set starts. */
  static final int EMPTY = 0;

  /** The number of lowest weights. */
  final int bits;

  /** The ints of one set. */
  final int words;

  final int[] table;
  private final HammingProblem hamming;

  /** Takes as many of the {@code wanted} weights as are worth a table. */
  LowBitTables(HammingProblem hamming, int wanted) {
    this.hamming = hamming;
    int count = hamming.centres.length;
    bits = bits(hamming.dimension, count, wanted);
    words = words(bits);
    table = new int[Math.toIntExact(bytes(count, bits) / Integer.BYTES)];
    for (int i = 0; i < count; i++) {
      tabulate(i, (int) (hamming.centres[i] & ((1 << bits) - 1)));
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
    return 2 * Kernels.padded(Math.ceilDiv(1 << (bits - 1), Integer.SIZE));
  }

  /** The slack that the upper weights leave to a pattern. The lowest ones are ignored. */
  int slack(int pattern, long weights) {
    return hamming.radius - Long.bitCount((weights ^ hamming.centres[pattern]) >>> bits);
  }

  /** Where the set starts that stores a pattern with this slack. */
  int start(int pattern, int slack) {
    return slack < 0 ? EMPTY : (1 + pattern * (bits + 1) + Math.min(slack, bits)) * words;
  }

  /** The setting at this place in the half of this parity. */
  int setting(int place, int parity) {
    return place | (((Integer.bitCount(place) + parity) & 1) << (bits - 1));
  }

  private void tabulate(int pattern, int centre) {
    int places = 1 << (bits - 1);
    int centreWord = (centre % places) / Integer.SIZE;
    // Entry bits + d is the ball of radius d within the centre's word, for d from -bits to bits.
    int[][] within = new int[2][2 * bits + 1];
    for (int parity = 0; parity < 2; parity++) {
      for (int bit = 0; bit < Math.min(Integer.SIZE, places); bit++) {
        int setting = setting(centreWord * Integer.SIZE + bit, parity);
        within[parity][bits + Integer.bitCount(setting ^ centre)] |= 1 << bit;
      }
      for (int d = 1; d <= 2 * bits; d++) {
        within[parity][d] |= within[parity][d - 1];
      }
    }
    for (int k = 0; k < Math.ceilDiv(places, Integer.SIZE); k++) {
      int away = Integer.bitCount(k ^ centreWord);
      for (int parity = 0; parity < 2; parity++) {
        int[] word = within[(parity + away) & 1];
        for (int slack = 0; slack <= bits; slack++) {
          table[start(pattern, slack) + parity * words / 2 + k] = word[bits + slack - away];
        }
      }
    }
  }
}
