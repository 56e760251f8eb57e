package percap.volume;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import percap.internal.sampling.Boltzmann;
import percap.proof.Verdict;

/**
 * One set of patterns' partition function Z: the mean of exp(-beta errors) over all weight vectors
 * (Borra 7). At zero temperature it is the share of them that store every pattern.
 *
 * @param solvable whether any weight vector does; empty if that could not be decided
 * @param logZ minus infinity if Z is 0, and NaN if that is undecided
 * @param errors the mean number, under that weighting
 * @param counts for binary weights, how many make 0, 1, ... errors; only the first at zero
 *     temperature
 * @param proof for spherical weights, the verdict
 * @param steps the work done, in hits of walls
 */
public record LogVolume(
    Optional<Boolean> solvable,
    Sampled logZ,
    Sampled errors,
    List<Long> counts,
    Optional<Verdict> proof,
    long steps) {
  static LogVolume sampled(Verdict verdict, Sampled logZ, Sampled errors, long steps) {
    Optional<Boolean> solvable =
        verdict instanceof Verdict.Undecided
            ? Optional.empty()
            : Optional.of(verdict instanceof Verdict.Separable);
    return new LogVolume(solvable, logZ, errors, List.of(), Optional.of(verdict), steps);
  }

  /** At zero temperature, where no solution was found. */
  static LogVolume unsolved(Verdict verdict) {
    double logZ = verdict instanceof Verdict.Undecided ? Double.NaN : Double.NEGATIVE_INFINITY;
    return sampled(verdict, Sampled.exact(logZ), Sampled.exact(Double.NaN), 0);
  }

  /** From the number of binary weight vectors with each number of errors. */
  static LogVolume counted(long[] counts, int dimension, double beta) {
    double[] logs = new double[counts.length];
    Arrays.setAll(
        logs, errors -> Math.log((double) counts[errors]) - (errors == 0 ? 0 : beta * errors));
    Boltzmann sum = Boltzmann.ofLogs(logs);
    return new LogVolume(
        Optional.of(counts[0] > 0),
        Sampled.exact(sum.logZ() - dimension * Math.log(2)),
        Sampled.exact(sum.errors()),
        Arrays.stream(counts).boxed().toList(),
        Optional.empty(),
        0);
  }
}
