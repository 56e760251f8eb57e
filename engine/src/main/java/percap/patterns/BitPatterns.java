package percap.patterns;

import percap.kernel.Kernels;

/** Patterns of +-1, a bit an entry. */
public final class BitPatterns implements Patterns {
  /** The eight entries that each value of a byte stands for. */
  private static final double[] BYTES = new double[256 * Byte.SIZE];

  static {
    for (int i = 0; i < BYTES.length; i++) {
      BYTES[i] = 1 - 2 * (((i / Byte.SIZE) >> (i % Byte.SIZE)) & 1);
    }
  }

  /** Bit {@code j % 32} of {@code words[j / 32][i]} is set if entry j of pattern i is -1. */
  private final int[][] words;

  private final byte[] labels;
  private final int dimension;

  private BitPatterns(Builder builder) {
    words = builder.words;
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
  public void row(int pattern, double[] out) {
    int j = 0;
    for (; j + Byte.SIZE <= dimension; j += Byte.SIZE) {
      int bits = (words[j >> 5][pattern] >>> j) & 0xff;
      System.arraycopy(BYTES, bits * Byte.SIZE, out, j, Byte.SIZE);
    }
    for (; j < dimension; j++) {
      out[j] = 1 - 2 * ((words[j >> 5][pattern] >>> j) & 1);
    }
  }

  @Override
  public Products products() {
    return new BitProducts(words, count(), dimension);
  }

  /** Builds {@link BitPatterns}. */
  public static final class Builder implements PatternBuilder {
    private final int[][] words;
    private final byte[] labels;
    private final int dimension;

    public Builder(int count, int dimension) {
      this.words = new int[words(dimension)][Kernels.padded(count)];
      this.labels = new byte[count];
      this.dimension = dimension;
    }

    /** Takes an input with a set bit for each -1. Bits past the dimension are ignored. */
    public void set(int pattern, int[] input, int label) {
      int fold = label >> 1;
      for (int k = 0; k < words.length; k++) {
        words[k][pattern] = input[k] ^ fold;
      }
      words[words.length - 1][pattern] &= -1 >>> -dimension;
      labels[pattern] = (byte) label;
    }

    /** Keeps only the sign of each entry. */
    @Override
    public void set(int pattern, double[] input, int label) {
      int[] bits = new int[words.length];
      for (int j = 0; j < dimension; j++) {
        bits[j >> 5] |= (int) (Double.doubleToRawLongBits(input[j]) >>> 63) << j;
      }
      set(pattern, bits, label);
    }

    @Override
    public Patterns build() {
      return new BitPatterns(this);
    }
  }
}
