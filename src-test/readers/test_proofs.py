"""Files of proofs as NumPy sees them, and the manual's check of them."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jpype
import numpy as np
import pytest

MANUAL = Path(__file__).resolve().parents[2] / "docs/proofs.md"
FILE = "proofs/point-0-instance-3.npz"
BIASED = "biased --input-bias 0.3 --label-bias 0.4 -n 30"


def percap(line: str) -> int:
    """Runs a command, and returns its exit status."""
    sink = jpype.JClass("java.io.PrintWriter")(jpype.JClass("java.io.StringWriter")())
    return int(jpype.JClass("percap.cli.Main").run(line.split(), sink, sink))


def prove(folder: Path, ensemble: str, options: str = "") -> dict[str, Any]:
    assert percap(f"capacity {ensemble} {options} --instances 4 --proofs {folder}/proofs") == 0
    with np.load(folder / FILE) as proof:
        return dict(proof)


@pytest.mark.parametrize(
    ("ensemble", "options"),
    [
        ("distance --d-in 0.1 --d-out 0.5 -n 100", "--kappa 0.2"),
        ("tuples --size 3 --overlap 0.4 -n 30", ""),
        ("sequence -n 300", "--resolution 0.06"),
        (BIASED, ""),
        (BIASED, "--kappa 0.5"),
    ],
)
def test_the_manuals_check(
    ensemble: str, options: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    proof = prove(tmp_path, ensemble, options)
    assert percap(f"generate {ensemble} --instance 3 --count 800 -o {tmp_path}/patterns.npy") == 0
    [check] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(check, {})
    for name in ["weights", "multipliers"]:
        np.savez(FILE, **{**proof, name: proof[name][::-1]})
        with pytest.raises(AssertionError):
            exec(check, {})


def test_the_checksum_is_as_the_manual_says(tmp_path: Path) -> None:
    proof = prove(tmp_path, BIASED)
    names = ["point", "instance", "low", "high", "bias", "weights", "multipliers"]
    numbers = np.hstack([proof[name] for name in names]).astype("<f8")
    content = str(proof["experiment"]).encode() + numbers.tobytes()
    assert str(proof["checksum"]) == hashlib.sha256(content).hexdigest()


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_a_file_that_numpy_saved_again(save: Callable[..., None], tmp_path: Path) -> None:
    proof = prove(tmp_path, BIASED)
    save(tmp_path / FILE, **dict(sorted(proof.items())))
    assert percap(f"verify {tmp_path}/proofs") == 0
    for name in ["low", "high", "weights", "multipliers", "bias"]:
        for changed in [proof[name] + 1, proof[name] - 1, np.nan, "text", np.zeros((2, 2)), None]:
            save(tmp_path / FILE, **{**proof, name: changed})
            assert percap(f"verify {tmp_path}/proofs") == 3, (name, changed)
