"""Builds a commit outside the work tree, and compiles this checkout's workloads against it."""

import re
import shutil
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

import project
from project import ROOT, Failure, say

SOURCES = ROOT / "bench/src/main/java/percap"


@dataclass(frozen=True)
class Side:
    commit: str
    jdk: Path
    flags: list[str]
    classes: Path
    jars: str

    def has(self, description: str) -> bool:
        name = description.split(":")[0].replace(".", "/")
        return (self.classes / f"percap/{name}.class").exists()

    def driver(self) -> list[str]:
        path = f"{self.classes}:{self.jars}"
        return [str(self.jdk / "bin/java"), *self.flags, "-cp", path, "percap.workload.Driver"]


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


def compile_workloads(jars: str, classes: Path) -> None:
    """Drops the files that the compiler refuses, until it takes the rest."""
    files = {str(file) for file in SOURCES.glob("*/*.java") if file.parent.name != "bench"}
    javac = [str(project.jdk() / "bin/javac"), "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"]
    javac += ["--release", "25", "-proc:none", "-cp", jars, "-d", str(classes)]
    while (done := subprocess.run([*javac, *files], capture_output=True, text=True)).returncode:
        refused = files & set(re.findall(r"^(.*\.java):\d+: error", done.stderr, re.MULTILINE))
        if not refused:
            raise Failure(f"the workloads do not compile:\n{done.stderr}")
        files -= refused
        shutil.rmtree(classes, ignore_errors=True)


def prepare(commit: str, jdk: Path, flags: list[str], scratch: Path) -> Side:
    tree, classes = built(commit), scratch / commit
    jars = ":".join(str(jar) for jar in sorted(tree.glob("cli/target/**/lib/*.jar")))
    if not classes.exists():
        compile_workloads(jars, classes)
    return Side(commit, jdk, project.jvm_flags(tree) + flags, classes, jars)
