"""Time and memory against N, through the command."""

from collections.abc import Iterator

from percap_bench.launcher import Run, capacity, require, run
from percap_bench.records import Ratio, Record, Table

SIZES = "Time and memory against N"
EACH, PEAK = "each", "peak"

SERIES = {
    "exact": (
        "--resolution 0",
        {100: 10_000, 200: 3000, 500: 500, 1000: 100, 2000: 20, 4000: 5, 10_000: 1, 20_000: 1},
    ),
    "resolution 0.03": (
        "--resolution 0.03",
        {1000: 200, 2000: 50, 4000: 10, 10_000: 3, 20_000: 1, 50_000: 1, 100_000: 1},
    ),
    "default resolution": ("", {20_000: 1}),
}
QUICK_SERIES = {
    "exact": ("--resolution 0", {100: 500, 2000: 1}),
    "resolution 0.03": ("--resolution 0.03", {1000: 10, 10_000: 1}),
}


def costs(case: str, options: str, n: int, instances: int) -> tuple[Run, list[Record]]:
    """A whole command on all cores, beside what its dry run foretold."""
    plan = run(f"capacity {options} -n {n} --instances {instances} --dry-run").result
    done = capacity(options, n, instances, threads=None)
    return done, [
        Record(case, EACH, "s", [done.each]),
        Record(case, "planned time", "s", [plan["rough_seconds"] / instances]),
        Record(case, PEAK, "MB", [done.megabytes]),
        Record(case, "planned memory", "MB", [plan["bytes"] / 1e6]),
    ]


def sizes(quick: bool) -> Table:
    records = []
    for name, (option, counts) in (QUICK_SERIES if quick else SERIES).items():
        for n, instances in counts.items():
            case = f"{name}, N = {n}"
            records.append(Record(case, "instances", "", [instances]))
            records += costs(case, f"independent {option}", n, instances)[1]
    caption = (
        "`independent` on all cores. The time is that of the whole command, over its instances; "
        "the peak is the process's resident memory. The plan is that of `--dry-run`, "
        "which leaves out the JVM's own memory and start."
    )
    return Table(SIZES, caption, records)


def ensembles(n: int, quick: bool) -> Table:
    cases = [
        "distance --d-in 0.1 --d-out 0",
        "distance --d-in 0.1 --d-out 1",
        "independent --kappa 0.5",
        "independent --inputs gaussian",
    ]
    records = []
    for name in cases[:1] if quick else cases:
        case = f"`{name}`"
        done, spent = costs(case, f"{name} --resolution 0.03", n, 1)
        loads = zip(
            ("low", "high", "theory"), (*done.result["ci95"], done.result["theory"]), strict=True
        )
        records += [Record(case, subject, "load", [load]) for subject, load in loads] + spent
    return Table("Large brackets", f"One at N = {n} and resolution 0.03, on all cores.", records)


def threads(n: int, quick: bool) -> Table:
    records = []
    for resolution in (0.03,) if quick else (0.03, 0.002):
        options = f"independent --resolution {resolution}"
        one, two = (capacity(options, n, 1, count) for count in (1, 2))
        require(one.result["brackets"] == two.result["brackets"], "threads changed a bracket")
        for subject, done in (("one thread", one), ("two threads", two)):
            records.append(Record(f"resolution {resolution}", subject, "s", [done.seconds]))
    caption = f"The whole command at N = {n}. One thread leaves a core to the JIT."
    gain = Ratio("Gain", ["one thread"], "two threads")
    return Table("One instance on two threads", caption, records, [gain])


def measure(quick: bool) -> Iterator[Table]:
    n = 4000 if quick else 20_000
    yield sizes(quick)
    yield ensembles(n, quick)
    yield threads(n, quick)
