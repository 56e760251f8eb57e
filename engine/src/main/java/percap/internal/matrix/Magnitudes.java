package percap.internal.matrix;

/** Sizes that set the scale on which a vector is rounded. */
final class Magnitudes {
  private Magnitudes() {}

  static double largest(double[] vector, int length) {
    double largest = 0;
    for (int j = 0; j < length; j++) {
      // A branch that is seldom taken is quicker than Math.max, which looks out for NaN.
      if (Math.abs(vector[j]) > largest) {
        largest = Math.abs(vector[j]);
      }
    }
    return largest;
  }
}
