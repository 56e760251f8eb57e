package percap.statistics;

import org.apache.commons.statistics.distribution.ChiSquaredDistribution;

/**
 * A straight line fitted by weighted least squares.
 *
 * @param freedom the number of points less 2
 */
public record Line(Measured intercept, Measured slope, double chiSquare, int freedom) {
  /** Fits points with independent standard errors. Where they do not fix a line, all is NaN. */
  public static Line fit(double[] x, double[] y, double[] errors) {
    double total = 0;
    double meanX = 0;
    double meanY = 0;
    for (int i = 0; i < x.length; i++) {
      double weight = 1 / (errors[i] * errors[i]);
      total += weight;
      meanX += weight * x[i];
      meanY += weight * y[i];
    }
    meanX /= total;
    meanY /= total;
    double spread = 0;
    double covariance = 0;
    for (int i = 0; i < x.length; i++) {
      spread += Math.pow((x[i] - meanX) / errors[i], 2);
      covariance += (x[i] - meanX) * (y[i] - meanY) / (errors[i] * errors[i]);
    }
    double slope = covariance / spread;
    double chiSquare = 0;
    for (int i = 0; i < x.length; i++) {
      chiSquare += Math.pow((y[i] - meanY - slope * (x[i] - meanX)) / errors[i], 2);
    }
    return new Line(
        Measured.normal(meanY - slope * meanX, Math.sqrt(1 / total + meanX * meanX / spread)),
        Measured.normal(slope, 1 / Math.sqrt(spread)),
        chiSquare,
        x.length - 2);
  }

  public double at(double x) {
    return intercept.value() + slope.value() * x;
  }

  /** The chance of a worse fit, if the line is the true law; NaN for two points. */
  public double goodness() {
    return freedom > 0 && chiSquare >= 0
        ? ChiSquaredDistribution.of(freedom).survivalProbability(chiSquare)
        : Double.NaN;
  }
}
