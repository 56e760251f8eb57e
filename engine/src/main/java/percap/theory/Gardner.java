package percap.theory;

/** Capacities of independent patterns (Gardner 1988), in patterns per input. */
public final class Gardner {
  private Gardner() {}

  /** Unbiased patterns: 2 at kappa = 0. */
  public static double capacity(double kappa) {
    return 1 / Normal.secondMoment(kappa);
  }
}
