package percap.internal.activeset;

import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import percap.internal.kernel.Kernels;
import percap.internal.linear.BlockCholesky;
import percap.internal.linear.BlockCholesky.Panel;
import percap.internal.linear.PatternOperator;
import percap.internal.work.Split;

/**
 * Least squares over an active set that differs from a factored base only within a small working
 * set. The factor never changes. Each working pattern borders it with one column, and the Schur
 * complement of those columns is the {@link Tableau} in which all pivoting happens.
 */
final class WorkingSet {
  private final PatternOperator constraints;
  private final BlockCholesky factor;
  private final Tableau tableau;

  /** Each panel is a block of the tableau's slots. */
  private final List<Panel> border = new ArrayList<>();

  private final int[] positions;
  private final boolean[] working;
  private final double[] sixteen = new double[PAD];
  private final double[] overBase;

  WorkingSet(PatternOperator constraints, int[] base) {
    this.constraints = constraints;
    factor = new BlockCholesky(base, constraints::block, constraints.length, constraints.monitor);
    tableau = new Tableau(constraints.length);
    overBase = Kernels.doubles(factor.rows.length);
    working = new boolean[constraints.problem.count()];
    positions = new int[working.length];
    Arrays.fill(positions, -1);
    for (int position = 0; position < factor.rows.length; position++) {
      if (factor.rows[position] >= 0) {
        positions[factor.rows[position]] = position;
      }
    }
  }

  int size() {
    return tableau.size();
  }

  int pivots() {
    return tableau.pivots();
  }

  /** Whether a pattern is active, and stays so until it is admitted. */
  boolean isHeldActive(int row) {
    return positions[row] >= 0 && !working[row];
  }

  /** Whether a pattern is inactive, and stays so until it is admitted. */
  boolean isHeldInactive(int row) {
    return positions[row] < 0 && !working[row];
  }

  /** Lets the first {@code count} of these patterns, all held so far, change their status. */
  void admit(int[] rows, int count) {
    int[] inside = new int[count];
    int[] outside = new int[count];
    int insiders = 0;
    int outsiders = 0;
    for (int k = 0; k < count; k++) {
      working[rows[k]] = true;
      if (positions[rows[k]] >= 0) {
        inside[insiders++] = positions[rows[k]];
      } else {
        outside[outsiders++] = rows[k];
      }
    }
    Arrays.sort(inside, 0, insiders);
    append(factor.unitColumns(Arrays.copyOf(inside, insiders)), insiders, true);
    append(factor.overlapColumns(Arrays.copyOf(outside, outsiders)), outsiders, false);
  }

  private void append(List<Panel> panels, int count, boolean active) {
    if (count == 0) {
      return;
    }
    int known = border.size();
    border.addAll(panels);
    double[][][] fresh = new double[panels.size()][][];
    Split.over(
        panels.size(),
        1,
        BlockCholesky.nanos((long) panels.size() * border.size(), factor.rows.length),
        (from, to) -> {
          int[] scratch = new int[TILE];
          for (int k = from; k < to; k++) {
            fresh[k] = new double[known + k + 1][];
            for (int other = 0; other <= known + k; other++) {
              fresh[k][other] = BlockCholesky.complement(panels.get(k), border.get(other), scratch);
            }
          }
        });
    tableau.append(fresh, count, active);
  }

  /**
   * Finds the best change of the multipliers, with working patterns from {@code count} on inactive.
   *
   * @param gradients each lifted pattern times the residual vector
   * @param residual that vector's squared length
   */
  void step(double[] gradients, double residual, double[] multipliers, int count, double[] change) {
    int[] base = factor.rows;
    int room = constraints.dimension + 1;
    for (int position = 0; position < base.length; position++) {
      overBase[position] = base[position] < 0 ? 0 : gradients[base[position]];
      room -= base[position] < 0 || working[base[position]] ? 0 : 1;
    }
    factor.solveForward(overBase);

    double[] target = Kernels.doubles(size() + 1);
    double[] held = new double[size()];
    boolean[] barred = new boolean[size()];
    int slot = 0;
    for (Panel panel : border) {
      Arrays.fill(sixteen, 0);
      DOUBLES.subtractRows(panel.entries, panel.top, base.length, overBase, sixteen, 0);
      for (int c = 0; c < PAD; c++, slot++) {
        int row = panel.rows[c];
        barred[slot] = row < 0 || row >= count;
        if (row >= 0) {
          target[slot] = sixteen[c] + (positions[row] < 0 ? gradients[row] : 0);
          held[slot] = multipliers[row];
          room -= tableau.isActive(slot) ? 1 : 0;
        }
      }
    }
    target[slot] = residual - DOUBLES.dot(overBase, overBase, base.length);
    tableau.load(target, held);
    tableau.optimise(barred, room);
    readChange(multipliers, change);
  }

  /** Extends the tableau's solution to the base; {@link #overBase} holds the forward solve. */
  private void readChange(double[] multipliers, double[] change) {
    int[] base = factor.rows;
    Arrays.fill(change, 0);
    int slot = 0;
    for (Panel panel : border) {
      Arrays.fill(sixteen, 0);
      for (int c = 0; c < PAD; c++, slot++) {
        int row = panel.rows[c];
        if (row >= 0) {
          change[row] = tableau.change(slot, multipliers[row]);
          sixteen[c] = positions[row] < 0 ? -change[row] : -tableau.gradient(slot);
        }
      }
      DOUBLES.subtractColumns(panel.entries, panel.top, base.length, sixteen, 0, overBase);
    }
    factor.solveBackward(overBase);
    for (int position = 0; position < base.length; position++) {
      if (base[position] >= 0 && !working[base[position]]) {
        change[base[position]] = -overBase[position];
      }
    }
  }
}
