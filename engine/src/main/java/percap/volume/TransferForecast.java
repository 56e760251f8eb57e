package percap.volume;

import percap.ensemble.Arguments;
import percap.internal.formulas.TransferTheory;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;

/**
 * The output distances of a {@link Transfer} for N -> infinity. All are NaN from a load of 2 on,
 * where the first set cannot be learned.
 *
 * @param gibbs for a uniformly drawn solution
 * @param maxMargin for the solution of largest margin
 * @param kappa that margin
 */
public record TransferForecast(double gibbs, double maxMargin, double kappa) {
  public static TransferForecast of(double dIn, double load) {
    Catalogue.D_IN.check(dIn);
    return Options.ALPHA.check(load) >= 2
        ? new TransferForecast(Double.NaN, Double.NaN, Double.NaN)
        : new TransferForecast(
            TransferTheory.gibbs(load, dIn),
            TransferTheory.maxMargin(load, dIn),
            TransferTheory.kappa(load));
  }

  /** Reads {@code d-in} and {@code alpha}. */
  public static TransferForecast read(Arguments given) {
    return of(given.number("d-in"), given.number("alpha"));
  }
}
