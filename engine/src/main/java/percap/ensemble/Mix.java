package percap.ensemble;

import static java.util.stream.Collectors.joining;
import static percap.ensemble.BadParameter.show;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A distribution of overlaps.
 *
 * @param shares the share of the pairs that have each overlap; they must sum to 1, within 1e-6
 */
public record Mix(SortedMap<Double, Double> shares) {
  /** The most distinct overlaps. */
  public static final int LARGEST = 10_000;

  private static final double SLACK = 1e-6;

  public Mix {
    if (shares.size() > LARGEST) {
      throw new BadParameter("mix", "has " + shares.size() + " overlaps; the most is " + LARGEST);
    }
    SortedMap<Double, Double> used = new TreeMap<>();
    double total = 0;
    for (Map.Entry<Double, Double> entry : shares.entrySet()) {
      double overlap = entry.getKey();
      double share = entry.getValue();
      if (!(Math.abs(overlap) <= 1 && share >= 0)) {
        throw new BadParameter(
            "mix",
            "has %s=%s; an overlap must be from -1 to 1, and its share 0 or more"
                .formatted(show(overlap), show(share)));
      }
      total += share;
      if (share > 0) {
        used.merge(overlap + 0.0, share, Double::sum);
      }
    }
    if (!(Math.abs(total - 1) <= SLACK)) {
      throw new BadParameter(
          "mix",
          "has shares that sum to " + show(Math.rint(total * 1e9) / 1e9) + "; they must sum to 1");
    }
    shares = Collections.unmodifiableSortedMap(used);
  }

  /** Every pair has this overlap. */
  public static Mix of(double overlap) {
    return new Mix(new TreeMap<>(Map.of(BadParameter.within("overlap", overlap, -1, 1), 1.0)));
  }

  /** Reads {@code R=share,R=share}, as {@link #toString} writes it. */
  public static Mix parse(String text) {
    SortedMap<Double, Double> shares = new TreeMap<>();
    for (String entry : text.split(",", -1)) {
      String[] sides = entry.split("=", -1);
      if (sides.length != 2) {
        throw new BadParameter(
            "mix", "has the entry '" + entry + "'; write overlap=share, as in 0.8=0.25,-0.2=0.75");
      }
      shares.merge(
          BadParameter.number("mix", sides[0]), BadParameter.number("mix", sides[1]), Double::sum);
    }
    return new Mix(shares);
  }

  @Override
  public String toString() {
    return shares.entrySet().stream()
        .map(entry -> show(entry.getKey()) + "=" + show(entry.getValue()))
        .collect(joining(","));
  }
}
