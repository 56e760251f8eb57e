package percap.internal.kernel;

/** Rounds each input by itself, in place of tables. */
final class ScalarSketches implements SketchKernels {
  @Override
  public void tabulate(float[] in, int words, short[] tables, float[] units) {
    for (int first = 0; first < BITS * words; first += BITS * SPAN) {
      float total = 0;
      for (int j = first; j < first + BITS * SPAN; j++) {
        total += Math.abs(in[j]);
      }
      float unit = SketchKernels.unit(total);
      units[first / (BITS * SPAN)] = unit;
      for (int j = first; j < Math.min(BITS * words, first + BITS * SPAN); j++) {
        tables[j] = (short) Math.round(in[j] / unit);
      }
    }
  }

  @Override
  public void multiply(
      int[] block, int words, short[] tables, float[] units, float[] out, int offset) {
    for (int i = 0; i < ROWS; i++) {
      float sum = 0;
      for (int j = 0; j < BITS * words; j++) {
        int word = block[HALF * (j / BITS) + i % HALF] >> (Short.SIZE * (i / HALF));
        sum += (1 - 2 * ((word >> (j % BITS)) & 1)) * tables[j] * units[j / (BITS * SPAN)];
      }
      out[offset + i] = sum;
    }
  }
}
