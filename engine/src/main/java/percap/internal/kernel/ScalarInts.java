package percap.internal.kernel;

final class ScalarInts implements IntKernels {
  @Override
  public void addHalves(int[] packed, int[] sums) {
    for (int j = 0; j < packed.length; j++) {
      sums[j] += (short) packed[j];
      sums[packed.length + j] += packed[j] >> Short.SIZE;
    }
  }

  @Override
  public int firstAtMost(int[] values, int from, int to, int level) {
    int i = from;
    while (i < to && values[i] > level) {
      i++;
    }
    return i;
  }
}
