"""The CPU clock of the warm workloads."""

import shutil
from pathlib import Path

import pytest

from percap_bench import project
from percap_bench.compare.workloads import SOURCES, compiled

PROBE = """package percap.workload;

import java.lang.management.ManagementFactory;
import java.util.concurrent.ForkJoinPool;

class Probe {
  static void main() throws InterruptedException {
    var pool = new ForkJoinPool(1);
    var threads = ManagementFactory.getThreadMXBean();
    Runnable spin = () -> {
      long end = threads.getCurrentThreadCpuTime() + 200_000_000;
      while (threads.getCurrentThreadCpuTime() < end) {}
    };
    var done = new java.util.concurrent.Semaphore(0);
    IO.println(Clock.CPU.seconds(() -> {
      pool.execute(() -> { spin.run(); done.release(); });
      done.acquireUninterruptibly();
    }));
    Clock.CPU.seconds(() -> {
      Thread brief = Thread.ofPlatform().start(() -> {});
      while (brief.isAlive()) {}
    });
  }
}
"""


def test_a_pools_time_counts_and_a_lost_thread_is_an_error(tmp_path: Path) -> None:
    folder, classes = tmp_path / SOURCES / "workload", tmp_path / "classes"
    folder.mkdir(parents=True)
    for name in "Clock.java", "Workload.java":
        shutil.copy(project.ROOT / SOURCES / "workload" / name, folder)
    (folder / "Probe.java").write_text(PROBE)
    compiled(tmp_path, tmp_path, str(tmp_path / "none.jar"), classes)

    with pytest.raises(project.Failure, match="its CPU time is lost") as failure:
        project.output(project.jdk() / "bin/java", "-cp", classes, "percap.workload.Probe")

    # The pool's thread spins until it has used this much, however busy the machine is.
    assert float(str(failure.value).splitlines()[1]) >= 0.2
