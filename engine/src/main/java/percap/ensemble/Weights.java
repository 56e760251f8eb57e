package percap.ensemble;

import java.util.Locale;

/** The values that a perceptron's weights may take. */
public enum Weights {
  /** Any direction. */
  SPHERICAL,
  /** Each is +1 or -1, as are the inputs. */
  BINARY;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
