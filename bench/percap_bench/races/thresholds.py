"""Thresholds and the perceptron rule: percap against its peers, and against itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from percap_bench import jmh, peers
from percap_bench.launcher import capacity, folded, patterns
from percap_bench.records import Ratio, Record, Table, least

PERCENTILES = "Time for each instance"
ROUNDS = 3
INSTANCES = {200: 3000, 1000: 100}
QUICK_INSTANCES = {200: 200}


@dataclass(frozen=True)
class Heat:
    """One size of the threshold race: our instances, the peers' instances, and their seconds."""

    n: int
    ours: int
    theirs: int
    limit: float
    rounds: int
    peers: list[str]


HEATS = [
    Heat(200, INSTANCES[200], 20, 10, ROUNDS, peers.ALL),
    Heat(1000, INSTANCES[1000], 4, 30, ROUNDS, ["NNLS", "DAQP", "cvxopt"]),
    Heat(4000, 12, 1, 300, 1, ["cvxopt"]),
]
QUICK_HEATS = [Heat(200, QUICK_INSTANCES[200], 2, 8, 1, peers.ALL)]
ADAPTIVE = [
    Heat(200, 20_000, 20, 30, ROUNDS, ["cvxopt"]),
    Heat(1000, 3000, 4, 90, 2, ["cvxopt"]),
    Heat(4000, 600, 1, 300, 1, ["cvxopt"]),
]
QUICK_ADAPTIVE = [Heat(200, 1000, 2, 8, 1, ["cvxopt"])]


def heat(inputs: str, size: Heat) -> tuple[list[Record], list[Record]]:
    """The race's records, and our percentiles. After the first round only the best peer goes on."""
    ensemble, case = f"independent --inputs {inputs}", f"{inputs}, N = {size.n}"
    matrices = [folded(patterns(ensemble, size.n, i)) for i in range(size.theirs)]
    with peers.shared(matrices) as instances:
        runs = [capacity(ensemble, size.n, size.ours)]
        brackets = runs[0].result["brackets"][: size.theirs]
        judge = peers.verdicts_are([low >= 2 * size.n for low, _ in brackets])
        row = {peer: peers.ask(peer, case, instances, judge, size.limit) for peer in size.peers}
        best = least(row, size.peers)
        for _ in range(size.rounds - 1):
            runs.append(capacity(ensemble, size.n, size.ours))
            if best is not None:
                again = peers.ask(best.subject, case, instances, judge, 3 * size.limit)
                best = row[best.subject] = replace(best, samples=best.samples + again.samples)
    spread = [
        Record(case, key, "ms", [1000 * run.result["instance_seconds"][key] for run in runs])
        for key in ("p50", "p90", "p99", "max")
    ]
    return [Record(case, "percap", "ms", [1000 * run.each for run in runs]), *row.values()], spread


def exact(quick: bool) -> Iterator[Table]:
    sizes = QUICK_HEATS if quick else HEATS
    heats = [heat(inputs, size) for inputs in ("binary", "gaussian") for size in sizes]
    counts = "; ".join(f"{size.ours} and {size.theirs} at N = {size.n}" for size in sizes)
    caption = (
        "One exact, proved threshold (the whole command on one thread, over its instances) against "
        f"one yes/no answer at p = 2N. Instances of percap and of a peer: {counts}."
    )
    raced = [record for records, _ in heats for record in records]
    yield Table("Exact thresholds", caption, raced, [peers.fastest_over("percap", paired=True)])
    caption = "Percentiles within those commands. The slowest instances run before the JIT is done."
    yield Table(PERCENTILES, caption, [record for _, spread in heats for record in spread])


def adaptive(quick: bool) -> Iterator[Table]:
    sizes = QUICK_ADAPTIVE if quick else ADAPTIVE
    records = []
    for inputs, share in (("binary", 1), ("gaussian", 2)):
        for size in sizes:
            ensemble, case = f"independent --inputs {inputs}", f"{inputs}, N = {size.n}"
            brackets = capacity(ensemble, size.n, size.theirs).result["brackets"]
            judge = peers.verdicts_are([low >= 2 * size.n for low, _ in brackets])
            matrices = [folded(patterns(ensemble, size.n, i)) for i in range(size.theirs)]
            ours, theirs = [], []
            with peers.shared(matrices) as instances:
                for _ in range(size.rounds):
                    run = capacity(f"{ensemble} --resolution adaptive", size.n, size.ours // share)
                    ours.append(1000 * run.each)
                    theirs.append(peers.ask("cvxopt", case, instances, judge, size.limit))
            samples = [sample for record in theirs for sample in record.samples]
            records += [Record(case, "percap", "ms", ours), replace(theirs[0], samples=samples)]
    counts = "; ".join(f"{size.ours} at N = {size.n}" for size in sizes)
    caption = (
        "`--resolution adaptive` (the whole command on one thread, over its instances) against one "
        "yes/no answer at p = 2N. For the same error bar, a peer needs at least one answer for "
        f"each instance. Instances of ±1 patterns: {counts}; of Gaussian ones, half as many."
    )
    yield Table("Adaptive runs", caption, records, [peers.fastest_over("percap", paired=True)])


def ensembles(quick: bool) -> Iterator[Table]:
    cases = {
        "binary": [
            "distance --d-in 0.1 --d-out 0",
            "distance --d-in 0.1 --d-out 0.5",
            "distance --d-in 0.1 --d-out 1",
            "independent --kappa 0.5",
        ],
        "gaussian": ["pairs --overlap 0.8", "pairs --overlap -0.8", "independent --kappa 0.5"],
    }
    records = []
    for inputs, names in cases.items():
        for n, instances in (QUICK_INSTANCES if quick else INSTANCES).items():
            plain = capacity(f"independent --inputs {inputs}", n, instances).seconds
            for name in names[:1] if quick else names:
                seconds = capacity(f"{name} --inputs {inputs}", n, instances).seconds
                case = f"`{name}`, {inputs}, N = {n}"
                records.append(Record(case, "ensemble", "s", [seconds]))
                records.append(Record(case, "independent", "s", [plain]))
    caption = "The whole command on one thread, beside `independent` with the same inputs."
    yield Table("Pairs and margins", caption, records, [Ratio("Cost", ["ensemble"], "independent")])


def correlated(quick: bool) -> Iterator[Table]:
    cases = [
        "tuples --size 3 --overlap -0.45",
        "biased --input-bias 0.8 --label-bias 0.8",
        "pairs --mix 0.9=0.5,-0.9=0.5",
        "tuples --size 3 --overlap 0.9",
        "tuples --size 10 --overlap 0.9 --inputs binary",
        "tuples --size 1000 --overlap 0.02",
        "tuples --size 100 --c -0.9 --inputs binary",
        "tuples --overlap-matrix 1,0.7,-0.4;0.7,1,0.1;-0.4,0.1,1",
        "biased --input-bias 0.8 --label-bias 0.8 --kappa 0.5",
        "sequence",
        "tuples --size 3 --overlap 0.99 --inputs binary",
        "tuples --size 3 --overlap -0.499",
    ]
    n, instances = (100, 60) if quick else (500, 60)
    records = []
    for name in cases[:2] if quick else cases:
        own = capacity(name, n, instances).result
        same_entries = round(n * (own["alpha"] / 2) ** 0.5)
        plain = capacity(f"independent --inputs {own['inputs']}", same_entries, instances).result
        case = f"`{name}`, {own['inputs']}, beside N = {same_entries}"
        for subject, result in (("ensemble", own), ("independent", plain)):
            records.append(Record(case, subject, "ms", [1000 * result["instance_seconds"]["p50"]]))
    caption = (
        f"The median time of {instances} thresholds at N = {n}, beside that of `independent` "
        "with the same inputs and as many matrix entries."
    )
    yield Table("Other ensembles", caption, records, [Ratio("Cost", ["ensemble"], "independent")])


def threads(quick: bool) -> Iterator[Table]:
    sizes = QUICK_INSTANCES.items() if quick else [*INSTANCES.items(), (200, 15_000), (1000, 500)]
    records = [
        Record(
            f"N = {n}, {instances} instances",
            subject,
            "s",
            [capacity("independent", n, instances, count).seconds],
        )
        for n, instances in sorted(sizes)
        for count, subject in ((1, "one thread"), (2, "two threads"))
    ]
    caption = "The whole command, on ±1 patterns. One thread leaves a core to the JIT."
    yield Table("Threads", caption, records, [Ratio("Gain", ["one thread"], "two threads")])


def perceptron(quick: bool) -> Iterator[Table]:
    records = []
    for n in (200,) if quick else (200, 2000):
        case, ours, theirs = f"perceptron rule, N = {n}", [], []
        with peers.shared([folded(patterns("independent", n, 0))]) as instances:
            for _ in range(1 if quick else ROUNDS):
                pace = jmh.Pace(3, 1, 400)
                (seconds,) = jmh.workloads([f"workload.Epochs:BINARY:{n}"], pace).values()
                ours.append(1000 * seconds[0])
                theirs.append(peers.ask("scikit-learn", case, instances, never_learned, 60))
        samples = [sample for record in theirs for sample in record.samples]
        records += [Record(case, "percap", "ms", ours), replace(theirs[0], samples=samples)]
    caption = "1000 epochs on 2N ±1 patterns, set-up included, through the warm Java interface."
    yield Table("Perceptron rule", caption, records, [peers.fastest_over("percap", paired=True)])


def never_learned(_: str, margins: list[float]) -> str | None:
    """The workload checks the same of our rule."""
    return "took another path" if max(margins) > 0 else None
