package percap.bench;

import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.PAD;

import java.util.function.BiConsumer;
import java.util.function.IntToLongFunction;
import percap.internal.kernel.Backend;
import percap.internal.kernel.ByteKernels;
import percap.internal.kernel.Kernels;
import percap.internal.kernel.ShortKernels;
import percap.internal.kernel.SketchKernels;

/**
 * One call of each kernel, with its operations at a given N: multiply-adds, or else entries read.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
public enum Kernel {
  BITS_MULTIPLY(
      n -> 2L * n * n,
      (k, o) ->
          k.bits()
              .multiply(
                  o.words,
                  Kernels.padded(2 * o.n),
                  o.weights,
                  o.n,
                  o.floats,
                  0,
                  2 * o.n,
                  o.scratch)),
  BITS_DISTANCES(n -> (long) TILE * n, (k, o) -> k.bits().distances(o.block, o.otherBlock, o.ints)),
  ROUGH_MULTIPLY(n -> 2L * n * n, Kernel::multiplyRoughly),
  BYTES_MULTIPLY(
      n -> (long) ByteKernels.ROWS * n,
      (k, o) -> k.bytes().multiply(o.byteRows, o.weights, o.floats)),
  BYTES_ADD(
      n -> (long) Operands.BYTE_ROWS * n,
      (k, o) -> k.bytes().add(o.byteRows, o.weights, Operands.BYTE_ROWS, o.floats)),
  FLOATS_MULTIPLY(
      n -> 2L * n * n, (k, o) -> k.floats().multiply(o.rows, 0, 2 * o.n, o.weights, o.n, o.floats)),
  /** Half of the multipliers are 0, as in a solver, and their rows do not count. */
  FLOATS_COMBINE(
      n -> (long) n * n,
      (k, o) -> k.floats().combine(o.rows, 0, 2 * o.n, o.multipliers, o.n, o.floats)),
  FLOATS_DOT(n -> n, (k, o) -> o.result = k.floats().dot(o.weights, o.rows[0], o.n)),
  FLOATS_MIX(n -> 2L * n, (k, o) -> k.floats().mix(2, o.weights, 3, o.rows[0], o.floats, o.n)),
  FLOATS_SHORTFALLS(n -> n, (k, o) -> k.floats().shortfalls(1, o.weights, o.floats, o.n)),
  DOUBLES_DOT(n -> n, (k, o) -> o.result = k.doubles().dot(o.vector, o.doubles, o.n)),
  DOUBLES_ADD_SCALED(n -> n, (k, o) -> k.doubles().addScaled(0.5, o.vector, o.doubles, o.n)),
  DOUBLES_SUBTRACT_PRODUCT(
      n -> (long) TILE * n,
      (k, o) -> k.doubles().subtractProduct(o.panel, o.panel, 0, o.n, o.tile)),
  DOUBLES_SUBTRACT_ROWS(
      n -> (long) PAD * n,
      (k, o) -> k.doubles().subtractRows(o.panel, 0, o.n, o.vector, o.doubles, 0)),
  DOUBLES_SUBTRACT_COLUMNS(
      n -> (long) PAD * n,
      (k, o) -> k.doubles().subtractColumns(o.panel, 0, o.n, o.vector, 0, o.doubles)),
  DOUBLES_FIRST_AT_MOST(n -> n, (k, o) -> o.result = k.doubles().firstAtMost(o.vector, 0, o.n, -1)),
  DOUBLES_FIRST_NEAR(
      n -> n,
      (k, o) ->
          o.result = k.doubles().firstNear(o.vector, o.doubles, o.zeros, o.ones, 0, o.n, 0.125)),
  DOUBLES_TURN(n -> 5L * n, (k, o) -> k.doubles().turn(o.swap, o.doubles, o.turned, o.vector)),
  INTS_ADD_HALVES(n -> 2L * n, (k, o) -> k.ints().addHalves(o.packed, o.ints)),
  INTS_FIRST_AT_MOST(
      n -> n, (k, o) -> o.result = k.ints().firstAtMost(o.packed, 0, o.n, Integer.MIN_VALUE)),
  SHORTS_ADD_ROWS(
      _ -> ShortKernels.SIDE * ShortKernels.SIDE,
      (k, o) -> k.shorts().addRows(o.square, -1L, o.slopes, o.shorts)),
  SHORTS_CLIP(
      _ -> ShortKernels.SIDE,
      (k, o) -> o.result = Long.hashCode(k.shorts().clip(o.slopes, o.shorts, o.ints))),
  SHORTS_HEADROOM(_ -> ShortKernels.SIDE, (k, o) -> k.shorts().headroom(o.slopes, o.point, o.ints)),
  SHORTS_CLIMB(
      _ -> ShortKernels.SIDE,
      (k, o) ->
          o.result =
              Long.hashCode(k.shorts().climb(o.slopes, 1 << 12, (short) 30, o.point, o.shorts))),
  SETS_INTERSECT(
      n -> 4L * Integer.SIZE * n,
      (k, o) -> o.result = k.sets().intersect(o.sets, o.fourStarts, o.common)),
  SETS_TALLY(
      n -> (long) Operands.BIT_SETS * Integer.SIZE * n,
      (k, o) -> k.sets().tally(o.sets, o.starts, o.packed.length, o.counts)),
  SETS_HISTOGRAM(
      n -> (long) Integer.SIZE * n,
      (k, o) -> k.sets().histogram(o.planes, o.packed.length, o.histogram));

  final IntToLongFunction operations;
  final BiConsumer<Backend, Operands> call;

  Kernel(IntToLongFunction operations, BiConsumer<Backend, Operands> call) {
    this.operations = operations;
    this.call = call;
  }

  private static void multiplyRoughly(Backend backend, Operands o) {
    int words = Math.ceilDiv(o.n, SketchKernels.BITS);
    backend.rough().tabulate(o.weights, words, o.tables, o.units);
    for (int block = 0; block < o.roughBlocks.length; block++) {
      int row = SketchKernels.ROWS * block;
      backend.rough().multiply(o.roughBlocks[block], words, o.tables, o.units, o.floats, row);
    }
  }

  /** What one call leaves behind. */
  double[] outputs(Backend backend, int n) {
    Operands operands = new Operands(n);
    call.accept(backend, operands);
    return operands.outputs(this == BYTES_MULTIPLY ? ByteKernels.ROWS : 2 * n);
  }
}
