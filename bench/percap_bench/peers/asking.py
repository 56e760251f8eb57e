"""Asks the peers, each in a process of its own with a time limit."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from statistics import mean

import numpy as np

from percap_bench import jmh
from percap_bench.launcher import Matrix
from percap_bench.peers import native
from percap_bench.peers.judges import Judge, margin
from percap_bench.project import ROOT, Failure, output, say
from percap_bench.records import Ratio, Record

ON_THE_JVM = ["ojAlgo", "liblinear"]
ALL = [*native.PEERS, *ON_THE_JVM]


@dataclass(frozen=True)
class Instances:
    """Rows with their labels folded in, and the file that holds them for other processes."""

    matrices: list[Matrix]
    file: str


@contextmanager
def shared(matrices: list[Matrix]) -> Iterator[Instances]:
    with tempfile.NamedTemporaryFile() as file:
        np.stack(matrices).astype("<f8").tofile(file.name)
        yield Instances(matrices, file.name)


def fastest_over(subject: str, paired: bool = False) -> Ratio:
    return Ratio(f"Fastest peer over {subject}", ALL, subject, paired)


@cache
def daqp_python() -> Path:
    """Makes DAQP's environment on first use."""
    script = 'source "$0/scripts/conda-env.sh" && use_conda_env "$0" daqp && command -v python'
    return Path(output("bash", "-ec", script, ROOT).strip())


def versions() -> dict[str, str]:
    found = {name: version(name) for name in ("scipy", "cvxopt", "scikit-learn")}
    files = [
        *ROOT.glob(".build/conda/conda-meta/libopenblas-*.json"),
        *ROOT.glob(".build/daqp/conda-meta/daqp-*.json"),
        *(jar for name in ON_THE_JVM for jar in jmh.BUILT.glob(f"lib/{name.lower()}-*.jar")),
    ]
    return found | {name: number for name, number, *_ in (file.stem.split("-") for file in files)}


def ask(peer: str, case: str, instances: Instances, judge: Judge, limit: float) -> Record:
    """The mean milliseconds for an instance. The limit is in seconds, for all of them."""
    if peer in ON_THE_JVM:
        program = jmh.java("percap.bench.JavaPeer")
    else:
        program = [str(daqp_python()) if peer == "DAQP" else sys.executable, native.__file__]
    shape = map(str, instances.matrices[0].shape)
    try:
        printed = output(*program, peer, instances.file, *shape, timeout=limit)
    except subprocess.TimeoutExpired as late:
        done = [json.loads(line)[0] for line in (late.stdout or b"").split(b"\n")[:-1]]
        fault = f"out of time after {len(done)} of {len(instances.matrices)}"
        return Record(case, peer, "ms", [1000 * mean(done)] if done else [], fault)
    except Failure as failure:
        say(str(failure))
        return Record(case, peer, "ms", [], "failed")
    seconds, weights = zip(*map(json.loads, printed.splitlines()), strict=True)
    margins = [margin(*pair) for pair in zip(instances.matrices, weights, strict=True)]
    return Record(case, peer, "ms", [1000 * mean(seconds)], judge(peer, margins))
