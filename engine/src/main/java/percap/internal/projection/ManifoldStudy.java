package percap.internal.projection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import percap.capacity.Brackets;
import percap.capacity.Estimate;
import percap.ensemble.Arguments;
import percap.internal.options.Budget;
import percap.internal.options.Options;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.statistics.Crossing;
import percap.internal.study.BracketList;
import percap.internal.study.BracketStudy;
import percap.internal.study.Effort;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.solver.Rank;
import percap.solver.Threshold;
import percap.statistics.Measured;
import percap.study.Sampling;

/**
 * The capacity of point clouds, from the critical dimensions of their trials. What the trials learn
 * of the data goes into the study's facts, so an estimate can also be made from a run folder alone.
 */
public final class ManifoldStudy<E> extends BracketStudy<E> {
  /** The keys of a description that say which data it is of. */
  public static final Set<String> DATA_KEYS =
      Set.of("name", "rows", "features", "classes", "checksum");

  private static final String TWINS = "twins";
  private static final String FEW_ROWS = "few rows";

  /** It is there once the trials have been looked at with the data at hand. */
  private static final String REVIEWED = "reviewed";

  /** With an instance's number: its stored bracket rests on rounding errors alone. */
  private static final String CENSORED = "censored ";

  /** The constructor of the record in which the library hands an estimate to its users. */
  public interface Form<E> {
    E of(
        int classes,
        int rows,
        int features,
        Optional<Rank> rank,
        Measured criticalDimension,
        Brackets brackets,
        int undecided,
        int censored,
        List<String> notes,
        Estimate.Effort effort);
  }

  private final Arguments point;
  private final Sampling sampling;
  private final Form<E> form;
  private final @Nullable CloudTrials trials;
  private final int rows;
  private final int features;
  private final int classes;

  private ManifoldStudy(
      Arguments point, Sampling sampling, @Nullable CloudTrials trials, Form<E> form) {
    this.point = point;
    this.sampling = sampling;
    this.trials = trials;
    this.form = form;
    rows = point.whole("rows", 1, Integer.MAX_VALUE);
    features = point.whole("features", 1, Integer.MAX_VALUE);
    classes = point.whole("classes", 2, Integer.MAX_VALUE);
  }

  /** {@code name} tells a run folder's reader which data these are. */
  public static <E> ManifoldStudy<E> of(
      Clouds clouds, String name, Sampling sampling, Form<E> form) {
    CloudTrials trials = new CloudTrials(clouds);
    Map<String, Object> point =
        new HashMap<>(
            Map.of(
                "name",
                name,
                "rows",
                trials.samples.count(),
                "features",
                trials.samples.dimension(),
                "classes",
                clouds.classes(),
                Options.SHUFFLE_LABELS.name(),
                clouds.shuffled(),
                Options.SEED.name(),
                clouds.seed()));
    trials
        .samples
        .rankTolerance()
        .ifPresent(given -> point.put(Options.RANK_TOLERANCE.name(), given));
    boolean limited = clouds.perClass() != Options.PER_CLASS.byDefault();
    if (limited) {
      point.put(Options.PER_CLASS.name(), clouds.perClass());
    }
    ManifoldStudy<E> study = new ManifoldStudy<>(Arguments.of(point), sampling, trials, form);
    if (limited && study.rows < (long) clouds.perClass() * study.classes) {
      study
          .facts()
          .add(
              FEW_ROWS,
              "some classes have fewer than " + clouds.perClass() + " rows, and keep them all");
    }
    return study;
  }

  /** One that has no data, and concludes from what a run folder holds. */
  public static <E> ManifoldStudy<E> stored(Arguments point, Form<E> form) {
    return new ManifoldStudy<>(point, Sampling.read(point), null, form);
  }

  /** The classes over the critical dimension. */
  public static Measured capacity(int classes, Measured dimension) {
    double alpha = classes / dimension.value();
    return new Measured(
        alpha,
        alpha * dimension.stderr() / dimension.value(),
        classes / dimension.high(),
        classes / dimension.low());
  }

  @Override
  public Sampling sampling() {
    return sampling;
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    SequencedMap<String, Object> parameters = new LinkedHashMap<>();
    parameters.put("name", point.text("name"));
    parameters.put("rows", rows);
    parameters.put("features", features);
    parameters.put("classes", classes);
    Options.PER_CLASS
        .find(point)
        .ifPresent(given -> parameters.put(Options.PER_CLASS.name(), given));
    parameters.put(Options.SHUFFLE_LABELS.name(), Options.SHUFFLE_LABELS.read(point));
    Options.RANK_TOLERANCE
        .find(point)
        .ifPresent(given -> parameters.put(Options.RANK_TOLERANCE.name(), given));
    parameters.put(Options.SEED.name(), Options.SEED.read(point));
    parameters.putAll(sampling.describe());
    return parameters;
  }

  @Override
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = parameters();
    description.put("checksum", trials == null ? point.text("checksum") : trials.checksum());
    return description;
  }

  @Override
  public CostEstimate cost() {
    return trials == null ? new CostEstimate(1, 0) : trials.cost();
  }

  @Override
  public List<String> notes() {
    return facts().notes();
  }

  @Override
  public void requireFit(long memory) {
    long needed = (trials == null ? 0 : trials.sharedBytes()) + instanceBytes();
    Budget.requireMemory("data", "need", needed, memory, () -> "`per-class`, fewer features");
  }

  @Override
  protected Outcome solve(Task task, SearchMonitor monitor) {
    long start = System.nanoTime();
    Threshold found =
        Objects.requireNonNull(trials, "a stored study has no data")
            .solve(task.instance(), monitor);
    facts().add(REVIEWED, "");
    return outcome(task, found, start);
  }

  /** A folder of release 0.3.0 may hold a trial that only rounding errors separated. */
  @Override
  protected Bracket review(int instance, Bracket bracket) {
    if (trials != null
        && bracket.high() != Crossing.UNBOUNDED
        && !trials.holds(instance, bracket.low())) {
      facts().add(CENSORED + instance, "");
    }
    return facts().get(CENSORED + instance).isPresent()
        ? new Bracket(CriticalSearch.allDimensions(rows, features), Crossing.UNBOUNDED, false)
        : bracket;
  }

  @Override
  protected double stderr(Measured crossing) {
    return capacity(classes, crossing).stderr();
  }

  @Override
  protected E conclude(BracketList found, List<String> notes, Effort effort) {
    if (trials != null) {
      trials.end().ifPresent(facts()::addRank);
      if (found.censored() > 0) {
        trials.twins().ifPresent(note -> facts().add(TWINS, note));
      }
      facts().add(REVIEWED, "");
    }
    Brackets brackets = new Brackets(found.lows(), found.highs());
    List<String> all = new ArrayList<>(notes);
    Optional<Rank> rank = facts().rank();
    rank.map(Rank::notes).ifPresent(all::addAll);
    if (found.censored() > 0) {
      all.add(
          "%d of %d trials are not separable even in all features; they count as needing more dimensions than any other%s"
              .formatted(
                  found.censored(),
                  brackets.size(),
                  Double.isNaN(brackets.crossing().value())
                      ? ", so there is only an upper bound on the capacity"
                      : ""));
      facts().get(TWINS).ifPresent(all::add);
    }
    if (found.undecided() > 0) {
      all.add(
          found.undecided() + " of the trials came too close to a tie, and enter as wide brackets");
    }
    facts().get(FEW_ROWS).ifPresent(all::add);
    if (facts().get(REVIEWED).isEmpty()) {
      all.add(
          "an earlier release stored these trials, and may have taken the values' rounding for directions; run manifolds on the folder once to check them against the data");
    }
    return form.of(
        classes,
        rows,
        features,
        rank,
        brackets.crossing(),
        brackets,
        found.undecided(),
        found.censored(),
        all,
        effort.as(Estimate.Effort::new));
  }
}
