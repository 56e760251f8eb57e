"""The help of bench/run needs nothing, and names all that the parsers take."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from percap_bench import suite
from percap_bench.compare import command
from percap_bench.project import ROOT


def help_of(root: Path, *words: str) -> str:
    """From a copy of the script alone, which can find neither a JDK nor an environment."""
    (root / "bench").mkdir()
    script = shutil.copy(ROOT / "bench/run", root / "bench")
    printed = subprocess.run([script, *words], capture_output=True, text=True, check=True).stdout
    assert sorted(file.name for file in root.rglob("*")) == ["bench", "run"]
    return printed


def flags(text: str) -> set[str]:
    return set(re.findall(r"--[a-z-]+", text)) - {"--help"}


@pytest.mark.parametrize("words", ["--help", "-h", "race thresholds --help"])
def test_the_suites_help(tmp_path: Path, capsys: pytest.CaptureFixture[str], words: str) -> None:
    printed = help_of(tmp_path, *words.split())
    with pytest.raises(SystemExit):
        suite.main(["--help"])
    assert flags(printed) == flags(capsys.readouterr().out)
    parts = re.findall(r"[a-z-]+", printed.split("parts:")[1].split("options:")[0])
    assert set(parts) == {word for name in suite.PARTS for word in name.split()}


@pytest.mark.parametrize("words", ["compare --help", "compare main HEAD -h"])
def test_the_help_of_compare(tmp_path: Path, words: str) -> None:
    printed = help_of(tmp_path, *words.split())
    assert flags(printed) == flags(command.options().format_usage())
    assert printed.split("workloads:")[1].split("exit status:")[0].split() == command.WORKLOADS
