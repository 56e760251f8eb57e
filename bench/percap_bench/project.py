"""The checkout, and the programs that build and describe it."""

import os
import platform
import re
import shlex
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "bench/target"
FAILED = 2


class Failure(Exception):
    """Ends the run with this message."""


def exit_with(main: Callable[[], int]) -> NoReturn:
    """Python's own status for an exception is 1, which here would mean a slowdown."""
    try:
        sys.exit(main())
    except (Failure, OSError) as failure:
        say(f"bench/run: {failure}")
    except Exception:
        traceback.print_exc()
    sys.exit(FAILED)


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def output(*command: str | Path, timeout: float | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=timeout)
    if done.returncode != 0:
        said = "\n".join((done.stdout + done.stderr).splitlines()[-30:])
        raise Failure(f"{shlex.join(words)[:300]} ended with status {done.returncode}:\n{said}")
    return done.stdout


def git(*arguments: str | Path) -> str:
    return output("git", "-C", ROOT, *arguments).strip()


def build(tree: Path, module: str) -> None:
    output("mvn", "-B", "-q", "-f", tree / "pom.xml", "-Dquick", "-pl", module, "-am", "package")


def jdk() -> Path:
    return Path(os.environ["JAVA_HOME"])


def jdk_version(home: Path) -> str:
    return output(home / "bin/java", "--version").splitlines()[0]


def jvm_flags(tree: Path = ROOT) -> list[str]:
    """The product's own. The first commits have no file of them."""
    file = tree / "scripts/jvm.options"
    if not file.exists():
        return ["--add-modules=jdk.incubator.vector"]
    return [line for line in file.read_text().splitlines() if line.startswith("-")]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def cpu() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{found[1] if found else platform.processor()}, {cores()} cores"
