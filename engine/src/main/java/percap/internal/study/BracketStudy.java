package percap.internal.study;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import percap.capacity.Brackets;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.internal.study.Outcome.Bracket;

/** A study whose instances each give a {@link Bracket}. */
public abstract class BracketStudy<E> extends Study<E> {
  /** The standard error of the estimate that these brackets give. */
  protected abstract double stderr(Brackets brackets);

  /** The estimate. {@code notes} are the run's own, to which it adds the experiment's. */
  protected abstract E conclude(
      Evidence.Thresholds proved, List<String> notes, Estimate.Effort effort);

  /** Two counts, with the copies that are made to sort them. */
  @Override
  final int outcomeBytes() {
    return 40;
  }

  /** The bracket as it enters the estimate, whichever run found it. */
  protected Bracket review(Bracket bracket) {
    return bracket;
  }

  @Override
  final Tally<E> tally() {
    return new Tally<>() {
      private final IntArrayList lows = new IntArrayList();
      private final IntArrayList highs = new IntArrayList();
      private int undecided;
      private int censored;

      @Override
      public void add(Outcome outcome) {
        Bracket bracket = review((Bracket) outcome);
        lows.add(bracket.low());
        highs.add(bracket.high());
        undecided += bracket.undecided() ? 1 : 0;
        censored += !bracket.undecided() && bracket.high() == Bracket.OPEN ? 1 : 0;
      }

      @Override
      public double stderr() {
        return BracketStudy.this.stderr(brackets());
      }

      // Wide brackets leave an error that more instances do not shrink.
      @Override
      public boolean isHopeless() {
        return 4 * (undecided + censored) > lows.size();
      }

      @Override
      public E conclude(List<String> notes, Estimate.Effort effort) {
        Evidence.Thresholds proved = new Evidence.Thresholds(brackets(), undecided, censored);
        return BracketStudy.this.conclude(proved, notes, effort);
      }

      private Brackets brackets() {
        return new Brackets(lows.toIntArray(), highs.toIntArray());
      }
    };
  }
}
