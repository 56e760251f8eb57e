package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.statistics.Crossing;
import percap.solver.Threshold;
import percap.statistics.Measured;

/**
 * A study whose instances each give a bracket: the verdict changes after {@code low} and by {@code
 * high}, and both are proved.
 */
public abstract class BracketStudy<E> extends Study<E> {
  private static final Reading LOW = Reading.exact("low", Reading.Type.WHOLE);
  private static final Reading HIGH = Reading.exact("high", Reading.Type.WHOLE_OR_NONE);
  private static final Reading UNDECIDED = Reading.exact("undecided", Reading.Type.FLAG);

  /** Where an adaptive search expected the threshold, before it proved anything. */
  protected static final Reading PREDICTED =
      Reading.sampled("predicted", Reading.Type.WHOLE_OR_NONE).added();

  /** One instance's bracket. Its high end is {@link Crossing#UNBOUNDED} if none was found. */
  public record Bracket(int low, int high, boolean undecided) {
    public static Bracket of(Readings readings) {
      double high = readings.number(HIGH);
      return new Bracket(
          (int) readings.number(LOW),
          Double.isNaN(high) ? Crossing.UNBOUNDED : (int) high,
          readings.flag(UNDECIDED));
    }
  }

  /** The standard error of the estimate, given the count at which half of the verdicts change. */
  protected abstract double stderr(Measured crossing);

  /** The estimate. {@code notes} are those known beforehand and the run's own. */
  protected abstract E conclude(BracketList brackets, List<String> notes, Effort effort);

  /** What a search found that this machine began at {@code start}, by {@link System#nanoTime}. */
  protected static Outcome outcome(Task task, Threshold found, long start) {
    Readings readings =
        Readings.NONE
            .with(LOW, found.low())
            .with(HIGH, found.high().isPresent() ? found.high().getAsInt() : Double.NaN)
            .with(UNDECIDED, found.undecided());
    Outcome.Proofs proofs =
        new Outcome.Proofs(found.lowProof().orElse(null), found.highProof().orElse(null));
    return new Outcome(task, readings, Outcome.Cost.since(start, found.iterations()), proofs);
  }

  /** The threshold, with its proofs, that {@link #outcome} was given. */
  public static Threshold threshold(Outcome outcome) {
    Bracket bracket = Bracket.of(outcome.readings());
    Optional<Outcome.Proofs> proofs = Optional.ofNullable(outcome.proofs());
    return new Threshold(
        bracket.low,
        bracket.high == Crossing.UNBOUNDED ? OptionalInt.empty() : OptionalInt.of(bracket.high),
        bracket.undecided,
        outcome.cost().iterations(),
        proofs.map(Outcome.Proofs::low),
        proofs.map(Outcome.Proofs::high));
  }

  @Override
  public List<Reading> readings() {
    List<Reading> readings = new ArrayList<>(List.of(LOW, HIGH, UNDECIDED));
    readings.addAll(otherReadings());
    return readings;
  }

  /** Numbers that it records beside the bracket. The estimate gets their means. */
  protected List<Reading> otherReadings() {
    return List.of();
  }

  @Override
  public final void check(Readings stored) {
    if (stored.number(HIGH) <= stored.number(LOW)) {
      throw new IllegalArgumentException("has a high end that is not above its low end");
    }
  }

  /** Brackets may differ between vector widths, but they all hold the one threshold. */
  @Override
  public boolean agree(Outcome one, Outcome other) {
    Bracket first = Bracket.of(one.readings());
    Bracket second = Bracket.of(other.readings());
    return first.low < second.high && second.low < first.high && agree(one, other, otherReadings());
  }

  /** With a fixed resolution any bracket that is narrow enough will do, so the first stands. */
  @Override
  public final boolean improves(Outcome later, Outcome earlier) {
    Bracket inner = Bracket.of(later.readings());
    Bracket outer = Bracket.of(earlier.readings());
    return readings().contains(Task.PASS)
        && inner.low >= outer.low
        && inner.high <= outer.high
        && (inner.low > outer.low || inner.high < outer.high);
  }

  /**
   * The first round of a run that proves only what the estimate needs. Its tasks have windows, and
   * their outcomes need the readings {@link Task#PASS} and {@link #PREDICTED}.
   *
   * @param limit the count at which searches give up
   */
  protected final Round adaptiveRound(Measurement<E> measurement, int limit, Predictions quality) {
    return new AdaptiveRun<>(measurement, this, limit, quality).start();
  }

  /** An instance's bracket as it enters the estimate, whichever run found it. */
  protected Bracket review(int instance, Bracket bracket) {
    return bracket;
  }

  /** Two counts, or in an adaptive run four, with the copies that are made to sort them. */
  @Override
  final int outcomeBytes() {
    return (readings().contains(Task.PASS) ? 80 : 40) + 2 * Double.BYTES * otherReadings().size();
  }

  @Override
  final Tally<E> tally() {
    BracketList brackets = new BracketList(otherReadings());
    return new Tally<>() {
      @Override
      public void add(Outcome outcome) {
        Bracket bracket = review(outcome.task().instance(), Bracket.of(outcome.readings()));
        brackets.add(bracket.low, bracket.high, bracket.undecided, outcome.readings());
      }

      @Override
      public double stderr() {
        return BracketStudy.this.stderr(brackets.crossing());
      }

      // Wide brackets leave an error that more instances do not shrink.
      @Override
      public boolean isHopeless() {
        return 4 * (brackets.undecided() + brackets.censored()) > brackets.size();
      }

      @Override
      public E conclude(List<String> notes, Effort effort) {
        return BracketStudy.this.conclude(brackets, notes, effort);
      }
    };
  }
}
