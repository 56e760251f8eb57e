package percap.cli.options;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.io.data.Dataset;
import percap.patterns.Samples;
import percap.solver.Rank;

/** {@code --rank-tolerance}, and the key {@code rank}, of the commands that solve on data files. */
public final class RankOption {
  private static final String NAME = "rank-tolerance";

  private RankOption() {}

  public static Syntax declare(Syntax syntax) {
    return syntax.option(
        NAME,
        "T",
        "Ignore directions that a relative error of T in the values could make (default: their rounding); 0 takes them literally.");
  }

  /** The data's samples, with the tolerance if one is given. */
  public static Samples samples(Dataset data, Arguments given) {
    return given.has(NAME)
        ? data.samples()
            .withRankTolerance(
                BadParameter.within(NAME, given.number(NAME), 0, Samples.MOST_RANK_TOLERANCE))
        : data.samples();
  }

  public static @Nullable Integer value(Optional<Rank> rank) {
    return rank.map(Rank::value).orElse(null);
  }
}
