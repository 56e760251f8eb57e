"""The manual's examples run."""

import re
from pathlib import Path

import pytest


@pytest.mark.usefixtures("folder")
def test_the_examples_run(capsys: pytest.CaptureFixture[str]) -> None:
    page = (Path(__file__).parents[3] / "docs/python.md").read_text()
    printed = []
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {})
        printed.append(capsys.readouterr().out)
    first, table, large = printed
    assert first.splitlines()[-1].startswith("2.83")
    assert f"```text\n{table}```" in page
    assert large.splitlines()[-1] == "20"


def test_the_example_on_rank_holds() -> None:
    page = (Path(__file__).parents[3] / "docs/rank.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names: dict[str, object] = {}
    exec(example, names)
    assert "found" in names
