package percap.kernel;

/** Keeps the inputs as they are, in place of tables. */
final class ScalarRough implements RoughKernels {
  @Override
  public void tabulate(float[] in, int words, int[] tables, float[] units) {
    for (int j = 0; j < BITS * words; j++) {
      tables[j] = Float.floatToRawIntBits(in[j]);
    }
  }

  @Override
  public void multiply(
      int[] block, int words, int[] tables, float[] units, float[] out, int offset) {
    for (int i = 0; i < ROWS; i++) {
      float sum = 0;
      for (int j = 0; j < BITS * words; j++) {
        int word = block[HALF * (j / BITS) + i % HALF] >>> (Short.SIZE * (i / HALF));
        sum += Float.intBitsToFloat(tables[j] ^ ((word >>> (j % BITS)) << 31));
      }
      out[offset + i] = sum;
    }
  }
}
