package percap.internal.matrix;

/** Patterns of +-1, a bit an entry. */
public final class BitPatterns implements PatternMatrix, Codes {
  /** The eight entries that each value of a byte stands for. */
  private static final double[] BYTES = new double[256 * Byte.SIZE];

  static {
    for (int i = 0; i < BYTES.length; i++) {
      BYTES[i] = 1 - 2 * (((i / Byte.SIZE) >> (i % Byte.SIZE)) & 1);
    }
  }

  private final BitMatrix bits;
  private final byte[] labels;
  private final int dimension;

  private BitPatterns(Builder builder) {
    bits = builder.bits;
    labels = builder.labels;
    dimension = builder.dimension;
  }

  /** The number of 32-bit words that hold so many bits. */
  public static int words(int bits) {
    return Math.ceilDiv(bits, Integer.SIZE);
  }

  @Override
  public int count() {
    return labels.length;
  }

  @Override
  public int dimension() {
    return dimension;
  }

  @Override
  public int label(int pattern) {
    return labels[pattern];
  }

  @Override
  public double length() {
    return Math.sqrt(dimension);
  }

  @Override
  public void slice(int pattern, int from, int to, double[] out) {
    int[] strip = bits.strip(pattern);
    int at = bits.place(pattern) + from / Integer.SIZE * bits.stride;
    int j = from;
    for (; j + Integer.SIZE <= to; j += Integer.SIZE, at += bits.stride) {
      int word = strip[at];
      for (int bit = 0; bit < Integer.SIZE; bit += Byte.SIZE) {
        int eight = (word >>> bit) & 0xff;
        System.arraycopy(BYTES, eight * Byte.SIZE, out, j - from + bit, Byte.SIZE);
      }
    }
    for (; j < to; j++) {
      out[j - from] = 1 - 2 * ((strip[at] >>> j) & 1);
    }
  }

  /** Fills {@code out} with word k of the patterns from {@code from} on. A set bit is a -1. */
  public void readWords(int k, int from, int[] out) {
    bits.readWords(k, from, out);
  }

  @Override
  public Products products() {
    return new BitProducts(bits, count(), dimension);
  }

  /** Builds {@link BitPatterns}. */
  public static final class Builder implements PatternBuilder {
    private final BitMatrix bits;
    private final byte[] labels;
    private final int dimension;

    public Builder(int count, int dimension) {
      this.bits = new BitMatrix(count, dimension);
      this.labels = new byte[count];
      this.dimension = dimension;
    }

    /** Takes an input with a set bit for each -1. Bits past the dimension are ignored. */
    public void set(int pattern, int[] input, int label) {
      int fold = label >> 1;
      int[] strip = bits.strip(pattern);
      int place = bits.place(pattern);
      for (int k = 0; k < bits.words; k++) {
        strip[place + k * bits.stride] = input[k] ^ fold;
      }
      strip[place + (bits.words - 1) * bits.stride] &= -1 >>> -dimension;
      labels[pattern] = (byte) label;
    }

    /** Keeps only the sign of each entry. */
    @Override
    public void set(int pattern, double[] input, int label) {
      int[] signs = new int[bits.words];
      for (int j = 0; j < dimension; j++) {
        signs[j >> 5] |= (int) (Double.doubleToRawLongBits(input[j]) >>> 63) << j;
      }
      set(pattern, signs, label);
    }

    @Override
    public PatternMatrix build() {
      return new BitPatterns(this);
    }
  }
}
