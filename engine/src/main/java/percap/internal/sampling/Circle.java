package percap.internal.sampling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** At N = 2 the walls cut a circle into arcs, whose lengths give any partition function exactly. */
public final class Circle {
  private static final double TURN = 2 * Math.PI;

  /** A shorter arc is rounding between walls that coincide. */
  private static final double SHORTEST = 1e-13;

  /** Where the errors change, going round. */
  private record Cut(double angle, int change) {}

  private Circle() {}

  /** The shares of the circle with 0, 1, ... errors. */
  public static double[] shares(Walls walls) {
    List<Cut> cuts = new ArrayList<>(List.of(new Cut(TURN, 0)));
    int errors = walls.mostErrors();
    for (int wall = walls.first; wall < walls.last; wall++) {
      double[] normal = walls.normal(wall);
      double reach = Math.PI / 2 - walls.latitude(wall);
      double from = (Math.atan2(normal[1], normal[0]) - reach + TURN) % TURN;
      double to = (from + 2 * reach) % TURN;
      cuts.add(new Cut(from, -walls.multiplicity(wall)));
      cuts.add(new Cut(to, walls.multiplicity(wall)));
      errors -= to < from ? walls.multiplicity(wall) : 0;
    }
    cuts.sort(Comparator.comparingDouble(Cut::angle));
    double[] shares = new double[walls.mostErrors() + 1];
    double angle = 0;
    for (Cut cut : cuts) {
      if (cut.angle - angle > SHORTEST) {
        shares[errors] += (cut.angle - angle) / TURN;
      }
      angle = cut.angle;
      errors += cut.change;
    }
    return shares;
  }
}
