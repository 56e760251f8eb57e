"""The warm Java and Python interfaces on a user's arrays, beside the peers."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from percap_bench import jmh, peers
from percap_bench.launcher import SEED, Matrix, folded
from percap_bench.project import ROOT, TARGET
from percap_bench.records import Record, Table


@dataclass(frozen=True)
class Job:
    name: str
    rows: int
    columns: int
    instances: int

    def draw(self) -> list[Matrix]:
        """Gaussian rows with random labels, each label last."""
        random = np.random.default_rng(SEED)
        shape = self.rows, self.columns
        return [
            np.column_stack([random.standard_normal(shape), random.choice([-1, 1], self.rows)])
            for _ in range(self.instances)
        ]


def stage_package() -> None:
    """Lays out the Python package around the launcher's jars, which spares a wheel's slow build."""
    package, built = TARGET / "python/percap", ROOT / ".build/current"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "integrations/python/src/percap", package)
    shutil.copytree(built / "lib", package / "java")
    for file in (built / "percap.jar", ROOT / "scripts/jvm.options", ROOT / "scripts/jdk.homes"):
        shutil.copy(file, package / "java")
    sys.path.insert(0, str(package.parent))


def in_python[T](
    solve: Callable[..., T], tables: list[Matrix], pace: jmh.Pace
) -> tuple[list[float], list[T]]:
    """The warm milliseconds for an instance, and the answers."""
    data = [(np.ascontiguousarray(table[:, :-1]), table[:, -1]) for table in tables]
    warm = time.perf_counter() + 1e-3 * pace.warm_ups * pace.milliseconds
    samples: list[float] = []
    # A heap that is still growing slows the first rounds, so these take more than JMH's.
    while len(samples) < 3 * pace.iterations:
        start = time.perf_counter()
        answers = [solve(*one, bias=False, threads=1) for one in data]
        if start > warm:
            samples.append(1000 * (time.perf_counter() - start) / len(tables))
    return samples, answers


def raced(job: Job, pace: jmh.Pace) -> Iterator[Record]:
    import percap

    case, tables = f"{job.name}, {job.rows} x {job.columns}", job.draw()
    if job.name == "verdicts":
        python, verdicts = in_python(percap.separable, tables, pace)
        judge = peers.verdicts_are([verdict.separable for verdict in verdicts])
    else:
        python, margins = in_python(percap.max_margin, tables, pace)
        judge = peers.margins_are([found.margin for found in margins])
    with peers.shared([folded(table) for table in tables]) as instances:
        benchmark = f"OwnDataBenchmark.{job.name}"
        (java,) = jmh.launch(
            benchmark, pace, file=instances.file, rows=job.rows, columns=job.columns
        )
        yield Record(case, "Java", "ms", [1000 * one / job.instances for one in java.samples])
        yield Record(case, "Python", "ms", python)
        for peer in ("NNLS", "DAQP", "cvxopt"):
            yield peers.ask(peer, case, instances, judge, 40)


def measure(quick: bool) -> Iterator[Table]:
    stage_package()
    jobs = [Job("verdicts", 666, 333, 4), Job("margins", 500, 333, 4)]
    if not quick:
        jobs += [Job("verdicts", 2000, 1000, 6), Job("margins", 1500, 1000, 6)]
    pace = jmh.Pace(4, 3, 300 if quick else 600)
    records = [record for job in jobs for record in raced(job, pace)]
    caption = (
        "A verdict or the largest margin of Gaussian doubles with random labels and no bias, on "
        "one thread, warm, packing included. A peer's margin may fall short by 1e-5."
    )
    yield Table("Own data", caption, records, [*map(peers.fastest_over, ("Java", "Python"))])
