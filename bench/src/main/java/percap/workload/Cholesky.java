package percap.workload;

import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import java.util.stream.IntStream;
import percap.internal.linear.BlockCholesky;
import percap.internal.work.SearchMonitor;

/** Factors H(i, j) = 1 / (1 + |i - j|), plus the identity. */
public final class Cholesky implements Workload {
  private final int[] candidates;
  private final double[] byDistance;
  private boolean checked;

  public Cholesky(String storage, int n) {
    Workload.check(storage.equals("DOUBLES"), "the factor is held as DOUBLES");
    candidates = IntStream.range(0, n).toArray();
    byDistance = IntStream.rangeClosed(0, n).mapToDouble(d -> d == 0 ? 2 : 1.0 / (1 + d)).toArray();
  }

  @Override
  public Answer solve(int instance) {
    BlockCholesky factor =
        new BlockCholesky(candidates, Sixteen::new, Math.sqrt(2), SearchMonitor.unwatched());
    long kept = Arrays.stream(factor.rows).filter(row -> row >= 0).count();
    Workload.check(kept == candidates.length, "the factor left out an independent row");
    if (!checked) {
      checkLastColumn(factor);
      checked = true;
    }
    return Answer.exactly((double) kept);
  }

  /** Its squared length is H's last entry. This costs too much to be timed with every factor. */
  private void checkLastColumn(BlockCholesky factor) {
    double[] entries = factor.overlapColumns(new int[] {candidates.length - 1}).getFirst().entries;
    double square =
        Arrays.stream(candidates).mapToDouble(k -> entries[PAD * k] * entries[PAD * k]).sum();
    Workload.check(Math.abs(square - byDistance[0]) < 1e-10, "the factor is wrong");
  }

  private final class Sixteen implements BlockCholesky.Block {
    private final int[] numbers;

    Sixteen(int[] numbers) {
      this.numbers = numbers;
    }

    @Override
    public void gram(BlockCholesky.Block other, int slab, double[] tile, int[] scratch) {
      int[] others = ((Sixteen) other).numbers;
      for (int i = 0; i < PAD; i++) {
        for (int j = 0; j < PAD; j++) {
          tile[PAD * i + j] = byDistance[Math.abs(numbers[i] - others[j])];
        }
      }
    }
  }
}
