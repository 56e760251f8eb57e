package percap.internal.kernel;

import static percap.internal.kernel.Kernels.PAD;
import static percap.internal.kernel.Kernels.padded;

final class ScalarDoubles implements DoubleKernels {
  @Override
  public double dot(double[] x, double[] y, int length) {
    double sum = 0;
    for (int j = 0, end = padded(length); j < end; j += 2) {
      sum += x[j] * y[j] + x[j + 1] * y[j + 1];
    }
    return sum;
  }

  @Override
  public void addScaled(double a, double[] x, double[] y, int length) {
    for (int j = 0, end = padded(length); j < end; j++) {
      y[j] += a * x[j];
    }
  }

  @Override
  public int firstAtMost(double[] values, int from, int to, double level) {
    int i = from;
    while (i < to && values[i] > level) {
      i++;
    }
    return i;
  }

  @Override
  public void subtractProduct(double[] a, double[] b, int from, int to, double[] tile) {
    for (int i = 0; i < PAD; i += 2) {
      for (int j = 0; j < PAD; j += 2) {
        double c00 = 0;
        double c01 = 0;
        double c10 = 0;
        double c11 = 0;
        for (int k = PAD * from; k < PAD * to; k += PAD) {
          c00 += a[k + i] * b[k + j];
          c01 += a[k + i] * b[k + j + 1];
          c10 += a[k + i + 1] * b[k + j];
          c11 += a[k + i + 1] * b[k + j + 1];
        }
        tile[PAD * i + j] -= c00;
        tile[PAD * i + j + 1] -= c01;
        tile[PAD * (i + 1) + j] -= c10;
        tile[PAD * (i + 1) + j + 1] -= c11;
      }
    }
  }

  @Override
  public void subtractRows(
      double[] panel, int from, int to, double[] factors, double[] out, int offset) {
    for (int k = from; k < to; k++) {
      for (int j = 0; j < PAD; j++) {
        out[offset + j] -= factors[k] * panel[PAD * k + j];
      }
    }
  }

  @Override
  public void subtractColumns(
      double[] panel, int from, int to, double[] factors, int offset, double[] out) {
    for (int k = from; k < to; k++) {
      double sum = 0;
      for (int j = 0; j < PAD; j++) {
        sum += panel[PAD * k + j] * factors[offset + j];
      }
      out[k] -= sum;
    }
  }

  @Override
  public int firstNear(
      double[] a, double[] b, double[] levels, double[] signs, int from, int to, double u) {
    int i = from;
    while (i < to
        && signs[i] * (a[i] - levels[i] + 2 * u * b[i]) > u * u * Math.abs(a[i] + levels[i])) {
      i++;
    }
    return i;
  }

  @Override
  public void turn(double[] m, double[] a, double[] b, double[] x) {
    for (int j = 0; j < a.length; j++) {
      double before = a[j];
      a[j] = m[0] * before + m[1] * b[j];
      b[j] = m[2] * before + m[3] * b[j] + m[4] * x[j];
    }
  }
}
