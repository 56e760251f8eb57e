"""Builds a commit outside the work tree, as one side of a comparison."""

import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from percap_bench import project
from percap_bench.compare.workloads import Workloads, compiled
from percap_bench.project import ROOT, Failure, say


@dataclass(frozen=True)
class Side:
    commit: str
    jdk: Path
    flags: list[str]
    workloads: Workloads
    jars: str

    def driver(self, descriptions: list[str]) -> list[str]:
        """The command that starts this side's JVM on some workloads."""
        path = f"{self.workloads.classes}:{self.jars}"
        java = [str(self.jdk / "bin/java"), *self.flags, "-cp", path]
        return [*java, "percap.workload.Driver", *map(self.workloads.qualified, descriptions)]


def resolve(revision: str) -> str:
    try:
        return project.git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except Failure:
        raise Failure(f"'{revision}' names no commit of this repository") from None


def built(commit: str) -> Path:
    """A build appears in the cache only when it is whole."""
    tree = project.TARGET / "commits" / commit
    if not tree.exists():
        say(f"building {commit[:10]}")
        tree.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=tree.parent) as folder:
            archive, fresh = Path(folder) / "sources.tar", Path(folder) / "tree"
            project.git("archive", "--output", archive, commit)
            with tarfile.open(archive) as sources:
                sources.extractall(fresh, filter="data")
            project.build(fresh, "cli")
            fresh.rename(tree)
    return tree


def prepare(commit: str, jdk: Path, flags: list[str], scratch: Path) -> Side:
    tree = built(commit)
    jars = ":".join(str(jar) for jar in sorted(tree.glob("cli/target/**/lib/*.jar")))
    workloads = compiled(ROOT, tree, jars, Path(tempfile.mkdtemp(dir=scratch)))
    if workloads.own:
        say(f"{commit[:10]} runs its own source of {', '.join(workloads.own)}")
    return Side(commit, jdk, project.jvm_flags(tree) + flags, workloads, jars)
