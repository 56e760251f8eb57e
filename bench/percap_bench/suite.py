"""Runs parts of the suite, stores each one's records, and renders the report."""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from percap_bench import launcher, peers, project
from percap_bench.project import ROOT, say
from percap_bench.races import commands, kernels, own_data, scaling, solvers, thresholds
from percap_bench.records import Part, Table
from percap_bench.report import page, tables

PARTS: dict[str, Callable[[bool], Iterator[Table]]] = {
    "race thresholds": thresholds.exact,
    "race adaptive": thresholds.adaptive,
    "race perceptron": thresholds.perceptron,
    "race ensembles": thresholds.ensembles,
    "race correlated": thresholds.correlated,
    "race threads": thresholds.threads,
    "own-data": own_data.measure,
    "commands": commands.measure,
    "jmh kernels": kernels.measure,
    "jmh solvers": solvers.measure,
    "scaling": scaling.measure,
}


def chosen(words: list[str]) -> list[str]:
    """The parts that the words name, or none if any is unknown."""
    if len(words) < 2:
        return [name for name in PARTS if name.split()[: len(words)] == words]
    names = [f"{words[0]} {word}" for word in words[1:]]
    return names if set(names) <= PARTS.keys() else []


def stem(name: str) -> str:
    return name.replace(" ", "-")


def setting(backend: str) -> dict[str, Any]:
    return {
        "commit": project.git("rev-parse", "HEAD"),
        "dirty": bool(project.git("status", "--porcelain", "--", ".", ":!results")),
        "cpu": project.cpu(),
        "backend": backend,
        "jdk": project.jdk_version(project.jdk()),
        "jvm_flags": project.jvm_flags(),
        "PERCAP_JAVA_OPTS": os.environ.get("PERCAP_JAVA_OPTS", ""),
        "peers": peers.versions(),
    }


def measure(names: list[str], quick: bool, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    say("building")
    backend = launcher.capacity("independent", 10, 2).result["backend"]
    project.build(ROOT, "bench")
    for name in names:
        start, found = time.perf_counter(), []
        for table in PARTS[name](quick):
            print(f"\n{table.title}\n\n{tables.markdown(table)}", flush=True)
            found.append(table)
        command = f"bench/run {name}" + (" --quick" if quick else "")
        Part(command, setting(backend), found).write(folder / f"{stem(name)}.json")
        say(f"{name} took {time.perf_counter() - start:.0f} s")


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Runs the benchmarks. 'report' only renders the stored results again, "
        "and 'compare --help' tells how to compare two commits.",
    )
    known = ", ".join(PARTS)
    parser.add_argument("part", nargs="*", help=f"{known}; race or jmh for all of theirs")
    parser.add_argument("--quick", action="store_true", help="small sizes, for a smoke test")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="default: results/benchmarks, or with --quick bench/target/benchmarks",
    )
    given = parser.parse_intermixed_args(words)
    folder = given.out or (project.TARGET if given.quick else ROOT / "results") / "benchmarks"
    if given.part != ["report"]:
        if not (names := chosen(given.part)):
            parser.error(f"'{' '.join(given.part)}' is no part; the parts are {known}")
        measure(names, given.quick, folder)
    say(f"wrote {page.write(folder, map(stem, PARTS))}")
    return 0
