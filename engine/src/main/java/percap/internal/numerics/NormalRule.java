package percap.internal.numerics;

import java.util.Arrays;

/**
 * Nodes z and weights for averaging a function of {@code mean + spread z} over a standard normal z.
 * The function may bend within a few units of 0, and must vary more slowly the further it is from
 * there. Gauss-Legendre panels triple in width away from 0, so their number grows only with the
 * logarithm of the spread.
 */
public final class NormalRule {
  /** The average leaves out z beyond this, which have a weight of 2e-17. */
  public static final double REACH = 8.5;

  private static final double FIRST_EDGE = 3.5;
  private static final double GROWTH = 3;

  /** The widest panel that resolves the normal density itself, in z. */
  private static final double WIDEST = 2.9;

  private static final GaussRule PANEL = GaussRule.legendre(12);

  private double[] nodes = new double[128];
  private double[] weights = new double[128];
  private int size;

  /** The part of the average in which z lies between {@code from} and {@code to}. */
  public NormalRule(double mean, double spread, double from, double to) {
    double edge = -FIRST_EDGE;
    while (edge > mean + spread * from) {
      edge *= GROWTH;
    }
    for (double left = from; left < to; edge = after(edge)) {
      double right = Math.min(to, (edge - mean) / spread);
      if (right > left) {
        cover(left, right);
        left = right;
      }
    }
  }

  /** The whole average. */
  public NormalRule(double mean, double spread) {
    this(mean, spread, -REACH, REACH);
  }

  public int size() {
    return size;
  }

  public double node(int index) {
    return nodes[index];
  }

  public double weight(int index) {
    return weights[index];
  }

  private static double after(double edge) {
    if (edge == 0 || edge == -FIRST_EDGE) {
      return edge + FIRST_EDGE;
    }
    return edge < 0 ? Math.min(-FIRST_EDGE, edge / GROWTH) : edge * GROWTH;
  }

  private void cover(double left, double right) {
    int panels = (int) Math.ceil((right - left) / WIDEST);
    int points = PANEL.nodes.length;
    if (size + panels * points > nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * (size + panels * points));
      weights = Arrays.copyOf(weights, nodes.length);
    }
    double width = (right - left) / panels;
    for (int panel = 0; panel < panels; panel++) {
      for (int point = 0; point < points; point++) {
        double z = left + width * (panel + PANEL.nodes[point]);
        nodes[size] = z;
        weights[size++] = width * PANEL.weights[point] * Normal.density(z);
      }
    }
  }
}
