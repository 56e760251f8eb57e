package percap.internal.packing;

import java.util.Locale;

/** How the entries are held. Each column has an offset and a scale of its own. */
public enum Storage {
  /** Every column has at most two values. */
  BITS,
  /** Every column lies on 256 steps of a power of two, as small integers do. */
  INT8,
  FLOATS,
  /** With a copy in floats, for the search. */
  DOUBLES;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
