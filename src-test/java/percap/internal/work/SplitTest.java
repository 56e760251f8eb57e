package percap.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SplitTest {
  @AutoClose private final ForkJoinPool pool = new ForkJoinPool(4);

  @Test
  void everyIndexRunsOnceInPartsThatStartOnAStep() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      int[] visits = new int[random.nextInt(3000)];
      int step = 1 + random.nextInt(100);
      double nanos = Math.pow(10, random.nextDouble(4, 10));
      Split.Range body =
          (from, to) -> {
            assertThat(from % step).isZero();
            for (int i = from; i < to; i++) {
              visits[i]++;
            }
          };
      pool.submit(() -> Split.over(visits.length, step, nanos, body)).join();
      assertThat(Arrays.stream(visits).allMatch(count -> count == 1)).isTrue();
    }
  }

  @Test
  void allIdleWorkersHelp() {
    Phaser allFour = new Phaser(4);
    pool.submit(() -> Split.over(4, 1, 1e9, (_, _) -> allFour.arriveAndAwaitAdvance())).join();
    assertThat(allFour.getPhase()).isOne();
  }

  @Test
  void outsideAPoolTheCallerRunsAllOfIt() {
    List<Object> calls = new ArrayList<>();
    Split.over(1000, 1, 1e9, (from, to) -> calls.addAll(List.of(from, to, Thread.currentThread())));
    assertThat(calls).containsExactly(0, 1000, Thread.currentThread());
  }

  @Test
  void aFailureInAnyPartReachesTheCaller() {
    Split.Range lastFails = (_, to) -> Objects.checkIndex(to, 100);
    assertThatThrownBy(() -> pool.submit(() -> Split.over(100, 1, 1e9, lastFails)).join())
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
