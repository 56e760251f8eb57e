package percap.cli.output;

import java.io.PrintWriter;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import percap.cli.options.Invocation;
import percap.internal.study.Status;
import percap.internal.work.Time;

/** Shows progress on stderr: in place on a terminal, as plain lines on request, or not at all. */
public final class ProgressLine implements Consumer<Status> {
  private static final String ERASE = "\r\033[K";
  private static final double TERMINAL_DELAY = 0.5;
  private static final double LONGEST_SILENCE = 60;

  private final PrintWriter err;
  private final boolean plain;

  /** The launcher filters stderr through a pipe, so only it can tell. */
  private final boolean terminal = Boolean.getBoolean("percap.terminal");

  private final long start = System.nanoTime();
  private double due;
  private boolean showing;

  /** The share of the work that an earlier run had done. */
  private double headStart = Double.NaN;

  public ProgressLine(Invocation invocation) {
    err = invocation.err;
    plain = invocation.given.has("progress");
    due = plain ? 0 : TERMINAL_DELAY;
  }

  @Override
  public void accept(Status progress) {
    headStart = Double.isNaN(headStart) ? share(progress) : headStart;
    show(elapsed -> describe(progress, elapsed));
  }

  /** For a single search. */
  public void showActivity(String activity) {
    show(elapsed -> Math.round(elapsed) + " s; " + activity);
  }

  private void show(DoubleFunction<String> text) {
    double elapsed = (System.nanoTime() - start) / 1e9;
    if (elapsed < due) {
      return;
    }
    if (plain) {
      err.println(text.apply(elapsed));
      due = elapsed + Math.clamp(elapsed / 4, 1, LONGEST_SILENCE);
    } else if (terminal) {
      err.print(ERASE + text.apply(elapsed));
      showing = true;
    }
    err.flush();
  }

  /** Makes room for a result. */
  public void erase() {
    if (showing) {
      err.print(ERASE);
      err.flush();
      showing = false;
    }
  }

  private String describe(Status progress, double elapsed) {
    StringBuilder text = new StringBuilder();
    if (progress.experiments() > 1) {
      text.append("point " + (progress.finished() + 1) + " of " + progress.experiments() + ", ");
    }
    text.append(progress.instances());
    progress.planned().ifPresent(planned -> text.append(" of " + planned));
    text.append(" instances, " + Math.round(elapsed) + " s");
    double share = share(progress);
    if (progress.planned().isPresent() && share > headStart) {
      text.append(", about " + Time.show(elapsed * (1 - share) / (share - headStart)) + " left");
    }
    return text + (progress.activity().isEmpty() ? "" : "; " + progress.activity());
  }

  private static double share(Status progress) {
    double within = (double) progress.instances() / progress.planned().orElse(Integer.MAX_VALUE);
    return (progress.finished() + within) / progress.experiments();
  }
}
