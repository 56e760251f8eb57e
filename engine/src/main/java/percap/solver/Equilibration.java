package percap.solver;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import percap.patterns.BitPatterns;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * A problem at kappa = 0 with its columns and rows brought to one size, so that the tolerance for
 * ties does not depend on the caller's units. It is exactly equivalent to the original: scales are
 * powers of two, a bias becomes a column, and a column is shifted only where that is exact.
 */
final class Equilibration {
  /** Sizes that differ by no more than this power of two are left alone. */
  private static final int TOLERATED = 6;

  /** Rows that are looked at to find a column's typical size. */
  private static final int SAMPLE = 64;

  private final Problem original;
  private final int inputs;
  private final double[] shifts;
  private final int[] columnExponents;
  private final int[] rowExponents;

  private Equilibration(Problem original) {
    this.original = original;
    inputs = original.patterns().dimension();
    shifts = new double[original.bias() ? inputs + 1 : inputs];
    columnExponents = new int[shifts.length];
    rowExponents = new int[original.count()];
    if (original.bias()) {
      findShifts();
    }
    findExponents();
  }

  /** The equilibration, if the problem allows one and needs it. */
  static Optional<Equilibration> of(Problem problem) {
    return problem.kappa() > 0 || problem.patterns() instanceof BitPatterns
        ? Optional.empty()
        : Optional.of(new Equilibration(problem)).filter(Equilibration::isNeeded);
  }

  Problem problem() {
    double[][] rows = new double[original.count()][shifts.length];
    for (int i = 0; i < rows.length; i++) {
      read(i, rows[i]);
      for (int j = 0; j < shifts.length; j++) {
        rows[i][j] = Math.scalb(rows[i][j], -columnExponents[j] - rowExponents[i]);
      }
    }
    int[] labels = IntStream.range(0, rows.length).map(original.patterns()::label).toArray();
    return Problem.of(Patterns.of(rows, labels));
  }

  /** Turns a verdict on {@link #problem} into one on the original, not yet checked. */
  Verdict restore(Verdict verdict) {
    return switch (verdict) {
      case Separable proof -> {
        double[] weights = rescale(proof.weights(), columnExponents);
        double bias = original.bias() ? weights[inputs] : 0;
        for (int j = 0; j < inputs; j++) {
          bias -= weights[j] * shifts[j];
        }
        if (Arrays.stream(weights, 0, inputs).allMatch(weight -> weight == 0)) {
          // The bias alone stores one label, but a stability needs weights of some length.
          weights[0] =
              Math.abs(bias) / (2 + 2 * original.patterns().length() * original.patterns().count());
        }
        yield new Separable(Arrays.copyOf(weights, inputs), bias);
      }
      case NotSeparable proof -> new NotSeparable(rescale(proof.multipliers(), rowExponents));
      case Undecided _ -> verdict;
    };
  }

  private static double[] rescale(double[] values, int[] exponents) {
    int least = Arrays.stream(exponents).min().orElseThrow();
    Arrays.setAll(values, k -> Math.scalb(values[k], least - exponents[k]));
    return values;
  }

  private boolean isNeeded() {
    return Arrays.stream(shifts).anyMatch(shift -> shift != 0)
        || IntStream.concat(Arrays.stream(columnExponents), Arrays.stream(rowExponents))
            .anyMatch(exponent -> Math.abs(exponent) > TOLERATED);
  }

  /** Subtraction is exact within a factor of two (Sterbenz), which is also where it is needed. */
  private void findShifts() {
    double[] first = new double[shifts.length];
    double[] row = new double[shifts.length];
    read(0, first);
    for (int i = 1; i < original.count(); i++) {
      read(i, row);
      for (int j = 0; j < inputs; j++) {
        first[j] = Math.abs(row[j] - first[j]) < Math.abs(first[j]) / 2 ? first[j] : 0;
      }
    }
    System.arraycopy(first, 0, shifts, 0, inputs);
  }

  /** A column's size is a low quantile of its entries, which large rows cannot sway. */
  private void findExponents() {
    int count = original.count();
    double[][] sample = new double[Math.min(count, SAMPLE)][shifts.length];
    for (int k = 0; k < sample.length; k++) {
      read(k, sample[k]);
    }
    double[] row = new double[shifts.length];
    double[] largest = new double[shifts.length];
    for (int i = 0; i < count; i++) {
      read(i, row);
      Arrays.setAll(largest, j -> Math.max(largest[j], Math.abs(row[j])));
    }
    for (int j = 0; j < inputs; j++) {
      int column = j;
      double[] sizes =
          Arrays.stream(sample)
              .mapToDouble(entries -> Math.abs(entries[column]))
              .filter(size -> size > 0)
              .sorted()
              .toArray();
      double typical = sizes.length > 0 ? sizes[sizes.length / 4] : largest[j];
      columnExponents[j] = typical > 0 ? Math.getExponent(typical) : 0;
    }
    for (int i = 0; i < count; i++) {
      read(i, row);
      int top = Integer.MIN_VALUE;
      for (int j = 0; j < row.length; j++) {
        top = row[j] == 0 ? top : Math.max(top, Math.getExponent(row[j]) - columnExponents[j]);
      }
      rowExponents[i] = top == Integer.MIN_VALUE ? 0 : top;
    }
  }

  /** An input before folding, shifted, with a last entry of 1 if there is a bias. */
  private void read(int pattern, double[] out) {
    original.patterns().row(pattern, out);
    int label = original.patterns().label(pattern);
    for (int j = 0; j < inputs; j++) {
      out[j] = label * out[j] - shifts[j];
    }
    Arrays.fill(out, inputs, out.length, 1);
  }
}
