"""Writes a benchmark's table to results/, with the command and the machine that gave it."""

import os
import platform
import re
import subprocess
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

type Table = tuple[str, Sequence[str], Sequence[Sequence[str]]]
"""A caption, the column names, and the rows."""


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    java = subprocess.check_output([f"{os.environ['JAVA_HOME']}/bin/java", "--version"], text=True)
    return (
        f"{found[1] if found else platform.processor()}, {os.cpu_count()} cores; "
        f"{java.splitlines()[0]}; SciPy {version('scipy')}; scikit-learn {version('scikit-learn')}"
    )


def write(name: str, title: str, command: str, tables: Sequence[Table]) -> None:
    lines = [f"# {title}", "", f"Written by `{command}` on {machine()}."]
    for caption, columns, rows in tables:
        lines += ["", caption, ""]
        lines += [f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)]
    text = "\n".join(lines) + "\n"
    (ROOT / "results").mkdir(exist_ok=True)
    (ROOT / "results" / f"{name}.md").write_text(text)
    print(text)
