package percap.workload;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * One side of {@code bench/run compare}. Its first argument names a {@link Clock}. It warms up the
 * workloads that the others describe, and prints the seconds that an instance of each takes. Then,
 * for each line {@code WORKLOAD FIRST COUNT}, it solves those instances and prints the seconds and
 * the sum of their answers.
 */
public final class Driver {
  private static final double TURN_SECONDS = 0.03;
  private static final double PASS_SECONDS = 0.3;
  private static final int MOST_PASSES = 8;

  /** Warm-up ends with a pass that gives the JIT less work than this. */
  private static final long QUIET_MILLIS = 100;

  private static final long NAP_MILLIS = 50;
  private static final int MOST_NAPS = 60;

  private Driver() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Clock clock = Clock.valueOf(arguments[0]);
    List<Workload> workloads = Stream.of(arguments).skip(1).map(Workload::of).toList();
    reply(warmUp(clock, workloads));
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      int[] order = Stream.of(line.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
      reply(slice(clock, workloads.get(order[0]), order[1], order[2]));
    }
  }

  /** The mark tells a reply from what the JVM itself may print. */
  private static void reply(double[] numbers) {
    System.out.println("= " + Arrays.toString(numbers));
  }

  private static double[] slice(Clock clock, Workload workload, int first, int count) {
    double[] sum = new double[2];
    double seconds =
        clock.seconds(() -> {
          for (int instance = first; instance < first + count; instance++) {
            Workload.Answer answer = workload.solve(instance);
            sum[0] += answer.low();
            sum[1] += answer.high();
          }
        });
    return new double[] {seconds, sum[0], sum[1]};
  }

  private static double[] warmUp(Clock clock, List<Workload> workloads)
      throws InterruptedException {
    double[] each = new double[workloads.size()];
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      int first = 100 * pass;
      long compiled = compilationMillis();
      long start = System.nanoTime();
      while (since(start) < PASS_SECONDS) {
        Arrays.setAll(each, k -> turn(clock, workloads.get(k), first));
      }
      leaveTheCoreToTheJit();
      if (compilationMillis() - compiled < QUIET_MILLIS) {
        break;
      }
    }
    return each;
  }

  private static double turn(Clock clock, Workload workload, int first) {
    long start = System.nanoTime();
    double seconds = 0;
    int count = 0;
    do {
      seconds += slice(clock, workload, first + count++, 1)[0];
    } while (since(start) < TURN_SECONDS);
    return seconds / count;
  }

  /** Sleeps until the whole process is idle. */
  private static void leaveTheCoreToTheJit() throws InterruptedException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    for (int nap = 0; nap < MOST_NAPS; nap++) {
      long before = system.getProcessCpuTime();
      Thread.sleep(NAP_MILLIS);
      if (system.getProcessCpuTime() - before < TimeUnit.MILLISECONDS.toNanos(NAP_MILLIS / 10)) {
        return;
      }
    }
  }

  private static long compilationMillis() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    return jit == null ? 0 : jit.getTotalCompilationTime();
  }

  private static double since(long start) {
    return 1e-9 * (System.nanoTime() - start);
  }
}
