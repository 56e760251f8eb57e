package percap.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RunnerTest {
  @AutoClose private final ForkJoinPool pool = new ForkJoinPool(4);

  @Test
  void resultsArriveInOrderUntilNoMoreAreWanted() {
    Counting batch =
        new Counting(Integer.MAX_VALUE, task -> LockSupport.parkNanos(task % 7 == 0 ? 300_000 : 0));
    batch.wanted = 500;
    batch.next = new Counting(3, _ -> {});
    Runner.run(pool, List.of(batch), () -> {});
    assertThat(batch.accepted).isEqualTo(IntStream.range(0, 500).boxed().toList());
    assertThat(batch.next.accepted).containsExactly(0, 1, 2);
  }

  @Test
  void workersMoveOnWhileABatchIsUnfinished() {
    Phaser allFour = new Phaser(4);
    List<Counting> batches =
        IntStream.range(0, 4)
            .mapToObj(_ -> new Counting(1, _ -> allFour.arriveAndAwaitAdvance()))
            .toList();
    Runner.run(pool, batches, () -> {});
    assertThat(batches).allMatch(batch -> batch.accepted.size() == 1);
  }

  @Test
  void noMoreTasksRunThanFitInMemory() {
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Counting batch =
        new Counting(
            40,
            _ -> {
              most.accumulateAndGet(running.incrementAndGet(), Math::max);
              LockSupport.parkNanos(2_000_000);
              running.decrementAndGet();
            });
    batch.bytes = Memory.budget() * 2 / 5;
    Runner.run(pool, List.of(batch), () -> {});
    assertThat(most.get()).isBetween(1, 2);
    assertThat(batch.accepted).hasSize(40);
  }

  @Test
  void aFailureReachesTheCaller() {
    Counting batch = new Counting(100, task -> List.of().get(task));
    assertThatThrownBy(() -> Runner.run(pool, List.of(batch), () -> {}))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void anInterruptEndsTheRun() {
    Counting endless = new Counting(Integer.MAX_VALUE, _ -> LockSupport.parkNanos(1_000_000));
    assertThatThrownBy(() -> Runner.run(pool, List.of(endless), Thread.currentThread()::interrupt))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  private static final class Counting implements Batch<Integer> {
    final List<Integer> accepted = new ArrayList<>();
    final int size;
    final IntConsumer work;
    int wanted = Integer.MAX_VALUE;
    long bytes;
    Counting next;

    Counting(int size, IntConsumer work) {
      this.size = size;
      this.work = work;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public long bytes() {
      return bytes;
    }

    @Override
    public Integer compute(int task) {
      work.accept(task);
      return task;
    }

    @Override
    public boolean accept(Integer result) {
      accepted.add(result);
      return accepted.size() < wanted;
    }

    @Override
    public Batch<?> finish() {
      return next;
    }
  }
}
