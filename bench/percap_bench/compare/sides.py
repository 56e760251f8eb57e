"""Builds a commit outside the work tree, as one side of a comparison."""

import tarfile
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from percap_bench import project
from percap_bench.compare.rounds import Clock
from percap_bench.compare.workloads import Workloads, compiled
from percap_bench.project import ROOT, Failure, say


@dataclass(frozen=True)
class Side:
    commit: str
    jdk: Path
    flags: list[str]
    workloads: Workloads
    jars: str
    tree: Path
    scratch: Path

    @property
    def java(self) -> list[str]:
        return [str(self.jdk / "bin/java"), *self.flags]

    @property
    def command_jar(self) -> Path | None:
        return next(self.tree.glob("cli/target/**/percap.jar"), None)

    def driver(self, descriptions: list[str], clock: Clock) -> list[str]:
        """The command that starts this side's JVM on some workloads."""
        java = [*self.java, "-cp", f"{self.workloads.classes}:{self.jars}"]
        return [
            *java,
            "percap.workload.Driver",
            clock.name,
            *map(self.workloads.qualified, descriptions),
        ]

    @cached_property
    def percap(self) -> list[str]:
        """What starts this side's command line. If the commit's launcher makes a class archive, the
        side gets one of its own, since an archive serves only the JDK and flags that made it."""
        java = [*self.java, "-Dpercap.terminal=false", "-cp", str(self.command_jar)]
        if (self.tree / "cli/src/main/java/percap/cli/WarmUp.java").exists():
            archive = self.scratch / "classes.jsa"
            project.output(
                *java, f"-XX:ArchiveClassesAtExit={archive}", "percap.cli.WarmUp", self.scratch
            )
            java.append(f"-XX:SharedArchiveFile={archive}")
        return [*java, "percap.cli.Main"]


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
    folder = Path(tempfile.mkdtemp(dir=scratch))
    workloads = compiled(ROOT, tree, jars, folder / "workloads")
    if workloads.own:
        say(f"{commit[:10]} runs its own source of {', '.join(workloads.own)}")
    return Side(commit, jdk, project.jvm_flags(tree) + flags, workloads, jars, tree, folder)
