package percap.internal.learning;

import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.INTS;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.matrix.Products;
import percap.proof.Problem;

/**
 * Every pattern's field under weights that start at 0 and grow by whole patterns. Adding a pattern
 * adds its row of the Gram matrix, so checking a pattern costs nothing. A bias is an input of 1.
 */
abstract sealed class Fields {
  /** The Gram matrix's diagonal. */
  final double[] squares;

  private Fields(int count) {
    squares = new double[count];
  }

  /** In ints if the patterns are +-1 and no field can exceed {@code largest}; else in doubles. */
  static Fields of(Problem problem, boolean binary, double largest) {
    int count = problem.count();
    boolean whole = fitInts(problem.patterns().dimension(), binary, largest);
    Fields fields = whole ? new Ints(count) : new Doubles(count);
    fields.fill(problem);
    return fields;
  }

  static long bytes(int count, int dimension, boolean binary, double largest) {
    long padded = count + 2L * PAD;
    return padded * padded * (fitInts(dimension, binary, largest) ? Short.BYTES : Double.BYTES)
        + (binary ? padded * dimension / 4 : Double.BYTES * padded * dimension);
  }

  private static boolean fitInts(int dimension, boolean binary, double largest) {
    return binary && dimension < Short.MAX_VALUE && largest < Integer.MAX_VALUE;
  }

  abstract double get(int pattern);

  /** The first pattern from {@code from} on whose field is at most the level; else the count. */
  abstract int firstAtMost(int from, double level);

  abstract void add(int pattern);

  /** Stores 16 entries of a row of the Gram matrix, starting at the column {@code first}. */
  abstract void store(int row, int first, double[] tile, int offset);

  private void fill(Problem problem) {
    int count = problem.count();
    Products products = Handles.open(problem.patterns()).products();
    Products.Block[] blocks = new Products.Block[Math.ceilDiv(count, PAD)];
    double[] labels = new double[PAD * blocks.length];
    for (int b = 0; b < blocks.length; b++) {
      int[] rows = new int[PAD];
      int first = PAD * b;
      Arrays.setAll(rows, i -> first + i < count ? first + i : -1);
      blocks[b] = products.block(rows);
    }
    for (int i = 0; problem.bias() && i < count; i++) {
      labels[i] = problem.patterns().label(i);
    }
    int[] scratch = new int[PAD * PAD];
    double[] tile = new double[TILE];
    for (int a = 0; a < blocks.length; a++) {
      for (int b = 0; b < blocks.length; b++) {
        blocks[a].negatedOverlaps(blocks[b], tile, scratch);
        for (int i = 0, row = PAD * a; i < PAD && row < count; i++, row++) {
          for (int j = 0; j < PAD; j++) {
            tile[PAD * i + j] = labels[row] * labels[PAD * b + j] - tile[PAD * i + j];
          }
          store(row, PAD * b, tile, PAD * i);
          if (a == b) {
            squares[row] = tile[PAD * i + i];
          }
        }
      }
    }
  }

  /** The Gram matrix is the bulk of the memory traffic, so it holds two entries in each int. */
  private static final class Ints extends Fields {
    private final int half;
    private final int[][] gram;
    private final int[] fields;

    Ints(int count) {
      super(count);
      half = Kernels.padded(Math.ceilDiv(count, 2));
      gram = new int[count][half];
      fields = new int[2 * half];
    }

    @Override
    double get(int pattern) {
      return fields[pattern];
    }

    @Override
    int firstAtMost(int from, double level) {
      return INTS.firstAtMost(fields, from, gram.length, (int) level);
    }

    @Override
    void add(int pattern) {
      INTS.addHalves(gram[pattern], fields);
    }

    @Override
    void store(int row, int first, double[] tile, int offset) {
      int shift = first < half ? 0 : Short.SIZE;
      int at = first < half ? first : first - half;
      int[] packed = gram[row];
      for (int j = 0; j < PAD; j++) {
        packed[at + j] |= ((int) tile[offset + j] & 0xffff) << shift;
      }
    }
  }

  private static final class Doubles extends Fields {
    private final double[][] gram;
    private final double[] fields;

    Doubles(int count) {
      super(count);
      gram = new double[count][Kernels.padded(count)];
      fields = Kernels.doubles(count);
    }

    @Override
    double get(int pattern) {
      return fields[pattern];
    }

    @Override
    int firstAtMost(int from, double level) {
      return DOUBLES.firstAtMost(fields, from, gram.length, level);
    }

    @Override
    void add(int pattern) {
      DOUBLES.addScaled(1, gram[pattern], fields, gram.length);
    }

    @Override
    void store(int row, int first, double[] tile, int offset) {
      System.arraycopy(tile, offset, gram[row], first, PAD);
    }
  }
}
