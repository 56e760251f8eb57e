package percap.ensemble;

import java.util.Locale;

/** What an ensemble's counts, loads and capacity count. */
public enum Unit {
  PATTERNS(1),
  PAIRS(2);

  private final int patterns;

  Unit(int patterns) {
    this.patterns = patterns;
  }

  /** Patterns in one unit. */
  public int patterns() {
    return patterns;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
