package percap.internal.samples;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.PatternMatrix;
import percap.internal.packing.PackedRows;
import percap.internal.packing.RowSource;
import percap.internal.packing.Storage;
import percap.internal.rounding.Rounding;
import percap.internal.rounding.RowSpace;
import percap.internal.rounding.Tolerances;

/**
 * A caller's rows with what is known of their rounding: what the documented {@code Samples} is a
 * handle for. It remembers their tolerances and their rank, and is safe on any thread.
 */
public final class SampleMatrix extends PackedRows {
  private final OptionalDouble rankTolerance;

  // These are found on first use.
  private @Nullable Tolerances tolerances;
  private final @Nullable RowSpace[] rowSpaces = new RowSpace[2];
  private final int[] fullRanks = {-1, -1};

  /**
   * Shares the storage of these rows.
   *
   * @param rankTolerance the values' relative error; empty to tell it from their digits
   */
  public SampleMatrix(PackedRows rows, OptionalDouble rankTolerance) {
    super(rows);
    this.rankTolerance = rankTolerance;
  }

  /** Packs rows whose rounding is to be told from their digits. */
  public static SampleMatrix of(int count, int dimension, RowSource rows) {
    return new SampleMatrix(new PackedRows(count, dimension, rows), OptionalDouble.empty());
  }

  /** Rows that are taken literally. */
  public static SampleMatrix literal(PackedRows rows) {
    return new SampleMatrix(rows, OptionalDouble.of(0));
  }

  /** Some of these patterns, in this order, packed anew. */
  public static PatternMatrix select(PatternMatrix patterns, int[] chosen) {
    int dimension = patterns.dimension();
    RowSource unfolded =
        (k, out) -> {
          patterns.row(chosen[k], out);
          double label = patterns.label(chosen[k]);
          for (int j = 0; j < dimension; j++) {
            out[j] *= label;
          }
        };
    return of(chosen.length, dimension, unfolded)
        .labelled(Arrays.stream(chosen).map(patterns::label).toArray());
  }

  /** These rows, in this order, packed anew. */
  public SampleMatrix select(int[] rows) {
    return new SampleMatrix(
        new PackedRows(rows.length, dimension(), (i, out) -> row(rows[i], out)), rankTolerance);
  }

  /** The tolerance that was given, if one was. */
  public OptionalDouble rankTolerance() {
    return rankTolerance;
  }

  /** Whether the rank tolerance is 0. */
  public boolean areLiteral() {
    return rankTolerance.equals(OptionalDouble.of(0));
  }

  /** How far each value may be from the truth. */
  public synchronized Tolerances tolerances() {
    if (tolerances == null) {
      Rounding[] roundings = new Rounding[dimension()];
      rankTolerance.ifPresent(given -> Arrays.fill(roundings, Rounding.given(given)));
      tolerances = Tolerances.of(this, rankTolerance.isPresent() ? roundings : Rounding.of(this));
    }
    return tolerances;
  }

  /**
   * The directions above the rounding. Finding them is dear, and runs {@code step} now and then.
   */
  public synchronized RowSpace rowSpace(boolean centred, Runnable step) {
    RowSpace space = rowSpaces[centred ? 1 : 0];
    if (space == null) {
      space = new RowSpace(this, tolerances(), centred, step);
      rowSpaces[centred ? 1 : 0] = space;
    }
    return space;
  }

  /** The row space, if it has been found. */
  public synchronized @Nullable RowSpace knownRowSpace(boolean centred) {
    return rowSpaces[centred ? 1 : 0];
  }

  /** The rank, if it is known to leave nothing to rounding, or else -1. */
  public synchronized int knownFullRank(boolean centred) {
    return fullRanks[centred ? 1 : 0];
  }

  /** Remembers what {@link #knownFullRank} gives. */
  public synchronized void noteFullRank(boolean centred, int rank) {
    fullRanks[centred ? 1 : 0] = rank;
  }

  /**
   * Patterns that share this storage.
   *
   * @param labels +1 or -1 for each row
   */
  public PatternMatrix labelled(int[] labels) {
    if (labels.length != count()) {
      throw new IllegalArgumentException(count() + " rows but " + labels.length + " labels");
    }
    double[] factors = new double[count()];
    for (int i = 0; i < count(); i++) {
      if (labels[i] != 1 && labels[i] != -1) {
        throw new IllegalArgumentException("label " + i + " is " + labels[i] + "; use +1 or -1");
      }
      factors[i] = labels[i];
    }
    return columns.areSigns() && storage() == Storage.BITS
        ? signs(labels)
        : AffinePatterns.asGiven(this, factors);
  }

  /** Patterns of +-1 are copied, since folding them lets population counts give their overlaps. */
  private PatternMatrix signs(int[] labels) {
    BitPatterns.Builder builder = new BitPatterns.Builder(count(), dimension());
    double[] row = new double[dimension()];
    for (int i = 0; i < count(); i++) {
      row(i, row);
      builder.set(i, row, labels[i]);
    }
    return builder.build();
  }
}
