"""Compiles this checkout's workloads against the jars of another commit."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from percap_bench import project
from percap_bench.project import Failure

SOURCES = "bench/src/main/java/percap"


@dataclass(frozen=True)
class Workloads:
    """Those that compiled. A description is a class's simple name, its variant and N."""

    classes: Path
    sources: dict[str, Path]
    own: list[str]
    """The classes that were compiled from the other commit's source."""

    def __contains__(self, description: str) -> bool:
        return description.split(":")[0] in self.sources

    def qualified(self, description: str) -> str:
        """With the package that the class has on this side."""
        return f"{self.sources[description.split(':')[0]].parent.name}.{description}"


def sources(tree: Path) -> dict[str, Path]:
    """By class. The package `bench` needs JMH, and holds no workload."""
    files = (tree / SOURCES).glob("*/*.java")
    return {file.stem: file for file in files if file.parent.name != "bench"}


def refused(files: dict[str, Path], jars: str, classes: Path) -> list[str]:
    """Compiles the files, and returns the classes in which the compiler finds an error."""
    shutil.rmtree(classes, ignore_errors=True)
    javac = [str(project.jdk() / "bin/javac"), "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"]
    javac += ["--release", "25", "-proc:none", "-cp", jars, "-d", str(classes)]
    done = subprocess.run([*javac, *files.values()], capture_output=True, text=True)
    named = re.findall(r"^(.*\.java):\d+: error", done.stderr, re.MULTILINE)
    names = [name for name, file in files.items() if str(file) in named]
    if done.returncode != 0 and not names:
        raise Failure(f"the workloads do not compile:\n{done.stderr}")
    return names


def compiled(checkout: Path, commit: Path, jars: str, classes: Path) -> Workloads:
    """Where the compiler refuses a file of the checkout, takes the commit's file of that name, in
    whichever package. Drops a class if neither compiles."""
    ours, theirs = sources(checkout), sources(commit)
    files = theirs | ours
    while names := refused(files, jars, classes):
        for name in names:
            if files.pop(name) != theirs.get(name) and name in theirs:
                files[name] = theirs[name]
    own = sorted(name for name, file in files.items() if file != ours.get(name))
    return Workloads(classes, files, own)
