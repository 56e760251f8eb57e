package percap.internal.study;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.work.Window;
import percap.study.Sampling;
import percap.study.Sampling.Precision;
import percap.study.Sampling.Shard;

/**
 * Proves only what the estimate needs. A pilot predicts the first thresholds. The other instances
 * follow in stages, each with the window that those before it suggest. At the end, every instance
 * that the final window does not settle gets another pass, until all are settled.
 *
 * <p>Each step follows from the outcomes before it, so the threads change nothing, and a resumed
 * run takes the same steps.
 */
final class AdaptiveRun<E> {
  /** So few instances are all needed exactly. */
  private static final int FEW = 48;

  /** The pilot takes one of so many instances, and at least as many as the first look. */
  private static final int PILOT = 16;

  private final Measurement<E> measurement;
  private final BracketStudy<E> study;
  private final Sampling sampling;
  private final boolean predicting;
  private final KnownThresholds known;

  /** Null if the number of instances is fixed. */
  private final @Nullable StoppingRule rule;

  private boolean enough;

  AdaptiveRun(Measurement<E> measurement, BracketStudy<E> study, int limit, Predictions quality) {
    predicting = quality != Predictions.USELESS;
    this.measurement = measurement;
    this.study = study;
    sampling = study.sampling();
    known = new KnownThresholds(limit, quality.fewForSlope);
    rule = measurement.stoppingRule();
    if (rule != null) {
      rule.skipEarlyLooks();
    }
  }

  Round start() {
    if (!predicting || (rule == null && goal() < FEW)) {
      return new Pass(IntStream.range(0, goal()).toArray(), Window.ALL);
    }
    return new Pass(
        IntStream.range(0, Math.max(StoppingRule.FIRST_LOOK, goal() / PILOT)).toArray(),
        Window.NONE);
  }

  private @Nullable Round next() {
    int seen = known.size();
    if (rule != null && seen == goal() && !enough) {
      double stderr = study.stderr(known.crossing());
      // Exact thresholds may yet change the error, so a look that would end the run waits for them.
      Round refinement = stderr > wanted() && Double.isFinite(stderr) ? null : refinement();
      if (refinement != null) {
        return refinement;
      }
      enough =
          seen >= study.mostInstances()
              || !rule.wantsMore(seen, () -> stderr, () -> 4 * known.wide() > seen);
    }
    if (seen < goal() && !enough) {
      double expected = expectedInstances();
      int end = rule == null ? Math.min(goal(), 2 * seen) : goal();
      return new Pass(
          IntStream.range(seen, end).toArray(),
          predicting ? known.expectedWindow(expected, ofAllShards(expected)) : Window.ALL);
    }
    Round refinement = refinement();
    if (refinement == null) {
      conclude(known, List.of());
    }
    return refinement;
  }

  private @Nullable Round refinement() {
    Window window = known.neededWindow(ofAllShards(known.size()));
    int[] places = known.unsettled(window);
    return places.length == 0 ? null : new Pass(places, window);
  }

  /** The instances to take, before it is asked whether more are needed. */
  private int goal() {
    return rule == null ? study.mostInstances() : Math.min(study.mostInstances(), rule.horizon());
  }

  private double expectedInstances() {
    if (rule == null) {
      return goal();
    }
    double projected = known.size() * Math.pow(study.stderr(known.crossing()) / wanted(), 2);
    return projected > goal() ? Math.min(projected, Sampling.MOST_INSTANCES) : goal();
  }

  private double ofAllShards(double own) {
    return sampling instanceof Shard shard ? Math.max(own, shard.count()) : own;
  }

  private double wanted() {
    return sampling instanceof Precision(double stderr) ? stderr : 0;
  }

  private void conclude(KnownThresholds found, List<String> interruption) {
    BracketList brackets = found.brackets();
    int unsettled = found.unsettled(found.neededWindow(found.size())).length;
    List<String> notes = measurement.notes(interruption, study.stderr(brackets.crossing()), rule);
    if (unsettled > 0) {
      notes.add(
          "this estimate is provisional: for %d instances it rests on predicted thresholds, which are not proved"
              .formatted(unsettled));
    }
    measurement.conclude(effort -> study.conclude(brackets, notes, effort));
  }

  /** One more outcome for each of some instances, with one window. */
  private final class Pass extends Round {
    private final int[] places;
    private final int[] passes;
    private final Window window;

    Pass(int[] places, Window window) {
      super(AdaptiveRun.this.measurement, 0, places.length);
      this.places = places;
      this.window = window;
      passes = IntStream.of(places).map(known::passes).toArray();
    }

    @Override
    Task task(int index) {
      return new Task(measurement.point, sampling.instance(places[index]), passes[index], window);
    }

    @Override
    public long bytes() {
      return study.instanceBytes();
    }

    @Override
    protected boolean take(Outcome outcome) {
      known.add(places[accepted()], outcome);
      return true;
    }

    @Override
    public @Nullable Round finish() {
      return AdaptiveRun.this.next();
    }

    /** Takes all passes that are stored, of the instances from the first. */
    @Override
    void concludeEarly(boolean pastGaps, String note) {
      for (int place = 0; place < known.size(); place++) {
        takeStored(place, sampling.instance(place));
      }
      int end = enough ? 0 : goal();
      for (int place = known.size(); place < end; place++) {
        if (!takeStored(known.size(), sampling.instance(place)) && !pastGaps) {
          break;
        }
      }
      if (known.size() > 0) {
        conclude(known, List.of(note));
      }
    }

    private boolean takeStored(int place, int instance) {
      int before = known.passes(place);
      while (true) {
        Outcome stored =
            measurement.store.find(new Task(measurement.point, instance, known.passes(place)));
        if (stored == null) {
          return known.passes(place) > before;
        }
        measurement.record(stored);
        known.add(place, stored);
      }
    }
  }
}
