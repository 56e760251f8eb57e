package percap.internal.descent;

/** The widths of bracket for which first-order proofs are cheaper than the exact threshold. */
public final class BracketWidth {
  /** A bracket wider than this share of its count would be no cheaper. */
  public static final double WIDEST = 0.25;

  /** A narrower bracket would cost as much as the exact threshold. */
  private static final int LEAST = 16;

  /** So would any bracket, in up to so many dimensions. */
  private static final int FEW_DIMENSIONS = 256;

  private BracketWidth() {}

  /** The width that a search near this count really aims at; 1 for the exact threshold. */
  public static int aimed(int widest, int count, int dimension) {
    int width = (int) Math.min(widest, WIDEST * count);
    return width < LEAST || dimension <= FEW_DIMENSIONS ? 1 : width;
  }
}
