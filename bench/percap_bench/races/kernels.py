"""The kernels, the products and the factorisation, beside OpenBLAS on the same core."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.linalg import blas, lapack

from percap_bench import jmh
from percap_bench.launcher import SEED, require
from percap_bench.records import Ratio, Record, Table

KERNELS = "Kernels"
RATE = "10⁹/s"
SHARE = Ratio("Share of the ceiling", ["alone"], "ceiling")

FAMILIES = [
    "BITS_MULTIPLY",
    "ROUGH_MULTIPLY",
    "BYTES_MULTIPLY",
    "FLOATS_MULTIPLY",
    "DOUBLES_SUBTRACT_PRODUCT",
    "INTS_ADD_HALVES",
    "SHORTS_ADD_ROWS",
    "SETS_TALLY",
]
"""The main kernel of each."""


def rates(multiply_adds: float, seconds: list[float]) -> list[float]:
    return [1e-9 * multiply_adds / taken for taken in seconds]


def repeated(work: Callable[[], object]) -> list[float]:
    seconds = []
    for _ in range(8):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return seconds[1:]


def ceiling(dtype: type[np.floating]) -> list[float]:
    n = 1536
    matrix = np.asfortranarray(np.random.default_rng(SEED).random((n, n)), dtype)
    gemm = blas.get_blas_funcs("gemm", dtype=dtype)
    out = np.zeros_like(matrix)
    return rates(n**3, repeated(lambda: gemm(1, matrix, matrix, c=out, overwrite_c=True)))


def kernels(quick: bool, floats: list[float], doubles: list[float]) -> Table:
    launch = partial(jmh.launch, "KernelBenchmark")
    pace = jmh.Pace(1, 2, 40) if quick else jmh.Pace(4, 3, 70)
    scores = launch(pace, fork=False, setting="TOGETHER", n=333)
    scores += launch(pace, fork=False, setting="SCALAR", n=333)
    if quick:
        scores += launch(pace, setting="ALONE", n=333, kernel=FAMILIES)
    else:
        scores += launch(pace, setting="ALONE")
        scores += launch(pace, fork=False, setting="TOGETHER", n=1777)
        scores += launch(pace, fork=False, setting="SCALAR", n=1777)
    ceilings = dict.fromkeys(["BITS_MULTIPLY", "ROUGH", "BYTES", "FLOATS"], floats)
    ceilings["DOUBLES"] = doubles
    records = []
    for score in sorted(scores, key=lambda one: (one.params["kernel"], int(one.params["n"]))):
        kernel, setting = score.params["kernel"], score.params["setting"].lower()
        case = f"{kernel.lower().replace('_', ' ')}, N = {score.params['n']}"
        records.append(Record(case, setting, RATE, score.samples))
        for prefix, samples in ceilings.items():
            if setting == "alone" and kernel.startswith(prefix):
                records.append(Record(case, "ceiling", RATE, samples))
    caption = (
        "Multiply-adds a second, or entries read where a kernel has none. Each runs alone in its "
        "JVM, together with all the others, and as its scalar twin. The ceiling is OpenBLAS's "
        "`sgemm` or `dgemm` on one thread."
    )
    return Table(KERNELS, caption, records, [SHARE, Ratio("Gain", ["together"], "scalar")])


def products(quick: bool, floats: list[float]) -> Table:
    sizes = {"BITS": [1000, 32_000], "INT8": [333, 10_000], "FLOATS": [333, 10_000]}
    cases = {
        f"workload.{product}:{storage}:{n}": (f"{name}, {storage.lower()}, N = {n}", share * n * n)
        for storage, both in sizes.items()
        for n in ([both[0], both[1] // 4] if quick else both)
        for product, name, share in (("Fields", "X w", 2), ("Sums", "X' l", 2))
    }
    pace = jmh.Pace(2, 2, 100) if quick else jmh.Pace(3, 3, 200)
    records = []
    for description, seconds in jmh.workloads(list(cases), pace, fork=not quick).items():
        case, entries = cases[description]
        records.append(Record(case, "percap", RATE, rates(entries, seconds)))
        records.append(Record(case, "ceiling", RATE, floats))
    caption = (
        "A search's two products, in entries of the 2N by N matrix a second, in the cache and "
        "beyond it. Half of the multipliers l are 0, and int8 and floats skip those rows."
    )
    return Table("Products", caption, records, [Ratio(SHARE.name, ["percap"], "ceiling")])


def cholesky(quick: bool) -> Table:
    records = []
    for n in (1000,) if quick else (333, 1777, 4000):
        (ours,) = jmh.workloads([f"workload.Cholesky:DOUBLES:{n}"], jmh.Pace(4, 4, 300)).values()
        distances = np.abs(np.subtract.outer(np.arange(n), np.arange(n)))
        matrix = np.asfortranarray(1 / (1 + distances) + np.eye(n))
        factor = partial(lapack.dpotrf, matrix, lower=True, clean=False)
        require(factor()[1] == 0, "dpotrf refused the matrix")
        for subject, seconds in (("percap", ours), ("dpotrf", repeated(factor))):
            records.append(Record(f"N = {n}", subject, RATE, rates(n**3 / 6, seconds)))
    caption = "Multiply-adds a second, counted as N³/6. Each side fills a new matrix every time."
    share = Ratio("Share of OpenBLAS", ["percap"], "dpotrf")
    return Table("Cholesky factorisation", caption, records, [share])


def measure(quick: bool) -> Iterator[Table]:
    floats = ceiling(np.float32)
    yield kernels(quick, floats, ceiling(np.float64))
    yield products(quick, floats)
    yield cholesky(quick)
