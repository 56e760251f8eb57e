package percap.volume;

import java.util.List;
import percap.capacity.Estimate;
import percap.statistics.Measured;

/**
 * Measured output distances, over the instances whose first set has a solution.
 *
 * @param experiment what was measured, with the parameters really used after any rounding
 * @param gibbs for a uniformly drawn solution
 * @param maxMargin for the solution of largest margin
 * @param distribution the chance that a drawn solution makes 0, 1, ... pairs discordant (Borra 22)
 */
public record TransferEstimate(
    Transfer experiment,
    int instances,
    int solvable,
    int undecided,
    Measured gibbs,
    Measured maxMargin,
    List<Double> distribution,
    TransferForecast theory,
    List<String> notes,
    Estimate.Effort effort) {}
