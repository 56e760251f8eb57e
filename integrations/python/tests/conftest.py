"""What the tests share."""

from pathlib import Path

import pytest

import percap


@pytest.fixture
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty working directory, which is not the one that the JVM started in."""
    percap.theory("independent")
    monkeypatch.chdir(tmp_path)
    return tmp_path
