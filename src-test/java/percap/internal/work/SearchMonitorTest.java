package percap.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import percap.ensemble.Ensemble;
import percap.proof.Problem;
import percap.solver.PerceptronRule;
import percap.solver.Separability;

class SearchMonitorTest {
  @Test
  void theDocumentedCallsReportToTheBoundMonitorAndOnlyWhileItIsBound() {
    Problem problem = Problem.of(Ensemble.independent().at(20).draw(1, 0, 10));
    SearchMonitor cancelled = new SearchMonitor(() -> true);
    assertThatThrownBy(() -> cancelled.call(() -> Separability.threshold(problem)))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> cancelled.call(() -> PerceptronRule.train(problem, 10)))
        .isInstanceOf(CancellationException.class);
    assertThat(Separability.threshold(problem).low()).isEqualTo(10);
  }

  @Test
  void aTaskThatAWaitingWorkerStealsSeesNoMonitor() {
    SearchMonitor monitor = SearchMonitor.unwatched();
    CountDownLatch forked = new CountDownLatch(1);
    CountDownLatch ran = new CountDownLatch(1);
    CompletableFuture<SearchMonitor> seen = new CompletableFuture<>();
    // The second part leaves a task in its worker's queue, which only the first worker is free for.
    Split.Range parts =
        (from, _) -> {
          if (from == 1) {
            var _ =
                ForkJoinTask.adapt(
                        () -> {
                          seen.complete(SearchMonitor.current());
                          ran.countDown();
                        })
                    .fork();
            forked.countDown();
          }
          await(from == 0 ? forked : ran);
        };
    try (ForkJoinPool pool = new ForkJoinPool(2)) {
      SearchMonitor after =
          pool.submit(() ->
                  monitor.call(() -> {
                    Split.over(2, 1, 1e9, parts);
                    return SearchMonitor.current();
                  }))
              .join();
      assertThat(after).isSameAs(monitor);
    }
    assertThat(seen.join()).isNotSameAs(monitor);
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
