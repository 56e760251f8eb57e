package percap.internal.study;

/** How well a search predicts a threshold, beside the scatter between instances. */
public enum Predictions {
  /** An exact threshold costs little more than a prediction that is good enough. */
  USELESS(Integer.MAX_VALUE),
  ROUGH(500),
  SHARP(200);

  /** With fewer instances, only exact thresholds give the slope well enough for the error. */
  final int fewForSlope;

  Predictions(int fewForSlope) {
    this.fewForSlope = fewForSlope;
  }

  /** A prediction is out by a few patterns at any N, while the scatter grows as its root. */
  public static Predictions at(int dimension) {
    return dimension < 128 ? USELESS : dimension < 1000 ? ROUGH : SHARP;
  }
}
