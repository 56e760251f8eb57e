package percap.ensemble;

import java.util.Locale;

/** What the entries of a pattern are. */
public enum Inputs {
  /** +1 or -1. */
  BINARY,
  /** Normal, and rounded to floats. */
  GAUSSIAN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
