package percap.cli;

import java.io.PrintWriter;
import java.util.function.Consumer;
import percap.capacity.Progress;

/** Shows progress on stderr: in place on a terminal, as plain lines on request, or not at all. */
final class ProgressLine implements Consumer<Progress>, AutoCloseable {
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

  ProgressLine(Invocation invocation) {
    err = invocation.err;
    plain = invocation.given.has("progress");
    due = plain ? 0 : TERMINAL_DELAY;
  }

  @Override
  public void accept(Progress progress) {
    double elapsed = (System.nanoTime() - start) / 1e9;
    if (elapsed < due) {
      return;
    }
    if (plain) {
      err.println(describe(progress, elapsed));
      due = elapsed + Math.clamp(elapsed / 4, 1, LONGEST_SILENCE);
    } else if (terminal) {
      err.print(ERASE + describe(progress, elapsed));
      showing = true;
    }
    err.flush();
  }

  /** Makes room for a result. */
  void erase() {
    if (showing) {
      err.print(ERASE);
      err.flush();
      showing = false;
    }
  }

  @Override
  public void close() {
    erase();
  }

  private static String describe(Progress progress, double elapsed) {
    StringBuilder text = new StringBuilder();
    if (progress.experiments() > 1) {
      text.append("point " + (progress.finished() + 1) + " of " + progress.experiments() + ", ");
    }
    text.append(progress.instances());
    progress.planned().ifPresent(planned -> text.append(" of " + planned));
    text.append(" instances, " + Math.round(elapsed) + " s");
    if (progress.planned().isPresent()) {
      double within = (double) progress.instances() / progress.planned().getAsInt();
      double share = (progress.finished() + within) / progress.experiments();
      if (share > 0) {
        text.append(", about " + Math.round(elapsed * (1 - share) / share) + " s left");
      }
    }
    return text.toString();
  }
}
