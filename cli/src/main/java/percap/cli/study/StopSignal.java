package percap.cli.study;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C and SIGTERM ask a run to stop, and the JVM waits for it to close. */
final class StopSignal implements AutoCloseable {
  /** In case the output is blocked. Slurm gives a job 30 seconds. */
  private static final int PATIENCE_SECONDS = 20;

  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook;

  StopSignal(Runnable stop) {
    hook =
        new Thread(() -> {
          stop.run();
          closed.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    closed.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The signal has come.
    }
  }
}
