"""Every command has a function, and their arguments reach it."""

import subprocess
import sys
from pathlib import Path

import jpype
import numpy as np
import pytest

import percap

pytestmark = pytest.mark.usefixtures("folder")


def instances(count: int, n: int = 10, rows: int = 50) -> list[Path]:
    made = (
        percap.generate("independent", n=n, count=rows, instance=i, o=f"{i}.npy")
        for i in range(count)
    )
    return [Path(it.file) for it in made]


def test_each_command_has_a_function() -> None:
    commands = {str(name) for name in jpype.JClass("percap.cli.Main").commands()}
    assert "capacity" in commands
    assert commands - set(percap.__all__) == {"completion"}


def test_run_takes_any_command() -> None:
    general = percap.run("volume", "independent", n=9, alpha=0.5, instances=3, weights="binary")
    named = percap.volume("independent", n=9, alpha=0.5, instances=3, weights="binary")
    assert isinstance(general, percap.VolumeEstimate) and general.entropy == named.entropy
    assert named.log_z.shape == (3, 2)
    with pytest.raises(ValueError, match="'capacty'; choose from capacity"):
        percap.run("capacty", "independent", n=9)


def test_generated_files_have_the_thresholds_that_capacity_finds(folder: Path) -> None:
    files = instances(3)
    wanted = percap.capacity("independent", n=10, instances=3).brackets
    for given in [files], files, [map(str, files)], [files[0], files[1:]], [["0.npy", *files[1:]]]:
        found = percap.threshold(*given)
        assert isinstance(found, percap.Estimate) and np.array_equal(found.brackets, wanted)
    table = np.load(folder / "0.npy")
    assert percap.threshold(X=table[:, :-1], y=table[:, -1]).high == wanted[0, 1]
    biased = percap.threshold(table[:, :-1], table[:, -1], bias=True)
    assert percap.threshold("0.npy", bias=True).brackets.tolist() == [[biased.low, biased.high]]


def test_separable_takes_a_file() -> None:
    Path("-and.csv").write_text("id,x,y,on\na,1,1,False\nb,1,2,False\nc,2,1,False\nd,2,2,True\n")
    found = percap.separable("-and.csv", ignore=["id"], margin=True)
    assert found and found.margin == pytest.approx(2**0.5 / 4) and found.multipliers is None
    assert found.weights @ [2, 2] + found.bias > 0 > found.weights @ [2, 1] + found.bias
    assert percap.separable("-and.csv", ignore="id", positive=False)["positive"] == "False"
    assert percap.separable("-and.csv", ignore="id", bias=True)
    for options in {"bias": False}, {"bias": np.False_}, {"no_bias": True}:
        refuted = percap.separable(Path("-and.csv"), ignore="id", **options)
        assert not refuted and refuted.weights is None and refuted.multipliers.shape == (4,)


def test_an_undecided_file_is_not_called_inseparable() -> None:
    with pytest.raises(percap.UndecidedError, match="no proof"):
        percap.FileVerdict({"separable": None, "notes": ["no proof"]})


def test_a_header_is_settled_by_true_or_false() -> None:
    Path("a.csv").write_text("5,7,1\n1,2,1\n-1,3,0\n2,-2,0\n")
    assert [percap.separable("a.csv", header=it)["rows"] for it in (False, True)] == [4, 3]


def test_manifolds_agree_with_the_same_arrays() -> None:
    X, labels = np.random.default_rng(1).normal(size=(24, 30)), np.repeat(np.arange(8), 3)
    np.savez("a.npz", X=X, y=labels)
    found, wanted = (
        percap.manifolds("a.npz", trials=5),
        percap.manifold_capacity(X, labels, trials=5),
    )
    assert isinstance(found, percap.ManifoldEstimate)
    assert {key: found[key] for key in wanted.values} == wanted.values
    assert [it.alpha for it in percap.manifolds(["a.npz"], trials=5)] == [wanted.alpha]


def test_transfer_measures_only_at_a_size() -> None:
    predicted = percap.transfer(d_in=0.1, alpha=1)
    assert predicted.d_out_gibbs == pytest.approx(0.2590917)
    assert np.isnan(predicted.measured_d_out_gibbs)
    found = percap.transfer(d_in=0.1, alpha=1, n=30, instances=10)
    assert found.measured_d_out_gibbs == found["measured"]["d_out_gibbs"]
    assert found.measured_d_out_gibbs == pytest.approx(predicted.d_out_gibbs, abs=0.1)


def test_compare_proves_that_two_tasks_fit_together() -> None:
    a, b = instances(2, n=15, rows=4)
    found, rows = percap.compare(a, b), np.vstack([np.load(a), np.load(b)])
    assert found.compatible and (rows[:, -1] * (rows[:, :-1] @ found.common_solution) > 0).all()
    assert percap.compare(a, a).omega == 0


def test_verify_answers_when_a_proof_fails(folder: Path) -> None:
    percap.capacity("independent", n=10, instances=3, proofs="proofs")
    found = percap.verify("proofs")
    assert found and (found.verified, found.failed) == (3, 0)
    file = min((folder / "proofs").glob("*.npz"))
    proof = dict(np.load(file))
    np.savez(file, **proof | {"weights": -proof["weights"]})
    found = percap.verify("proofs")
    assert not found and (found.verified, found.failed) == (2, 1)


def test_reproduce_gives_a_list(folder: Path) -> None:
    (found,) = percap.reproduce("sequences", quick=True, out="figures")
    assert Path(found.figure) == folder / "figures/sequences.png" and Path(found.figure).exists()
    assert found.largest_deviation < 5


def test_relative_paths_follow_the_working_directory(folder: Path) -> None:
    percap.capacity("independent", n=5, instances=8, out="run", plot="curve.svg")
    assert (folder / "run/run.json").exists() and (folder / "curve.svg").exists()
    assert percap.merge("run").instances == 8


def test_a_mix_and_a_matrix_are_single_values() -> None:
    mixed = percap.theory("pairs", mix={0.9: 0.5, -0.9: 0.5})
    assert mixed.alpha_c == percap.theory("pairs", mix="0.9=0.5,-0.9=0.5").alpha_c
    paired = percap.theory("tuples", overlap_matrix=np.array([[1, 0.8], [0.8, 1]]))
    assert paired.alpha_c == pytest.approx(percap.theory("pairs", overlap=np.array(0.8)).alpha_c)


def test_progress_reaches_standard_error(capsys: pytest.CaptureFixture[str]) -> None:
    percap.capacity("independent", n=200, instances=1000, progress=True)
    shown = capsys.readouterr()
    assert "of 1000 instances" in shown.err and not shown.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": []}, "n is an empty list"),
        ({"n": 5, "inputs": ["binary,gaussian"]}, "cut at its comma"),
        ({"n": 5, "csv": True}, "csv is only for the command line"),
        ({"n": 5, "max_load": -1}, "^max_load is -1"),
        ({"n": 5, "max_lode": 1}, "'max_lode'; did you mean .*max_load"),
        ({"n": 5, "instances": 5, "precision": 0.1}, "instances.* precision"),
        ({"n": 5, "dry_run": "no"}, "'dry_run': 'no' is not a boolean"),
        ({}, "^n is required"),
    ],
)
def test_messages_name_keywords(options: dict[str, object], message: str) -> None:
    with pytest.raises(ValueError, match=message) as refusal:
        percap.capacity("independent", **options)
    assert "--" not in str(refusal.value).removesuffix("--help')")


def test_notes_name_keywords() -> None:
    notes = " ".join(percap.capacity("independent", n=50, instances=3, max_load=1).notes)
    assert "max_load" in notes and "--" not in notes


def test_messages_on_data_name_keywords() -> None:
    Path("a.csv").write_text("x,y,label\n1,2,1\n3,,0\n2,5,0\n")
    with pytest.raises(ValueError, match="give drop_missing"):
        percap.separable("a.csv")
    with pytest.raises(ValueError, match=r"^per_class is 0"):
        percap.manifold_capacity(np.eye(4), [0, 0, 1, 1], per_class=0)


def test_bad_paths_are_refused() -> None:
    with pytest.raises(ValueError, match="list of paths is empty"):
        percap.threshold([])
    with pytest.raises(ValueError, match=r"absent\.csv"):
        percap.separable("absent.csv")
    with pytest.raises(TypeError, match="names and paths"):
        percap.manifolds(np.eye(3))


def test_a_type_checker_knows_what_each_call_gives() -> None:
    program = """
from typing import assert_type
import numpy as np
import percap
assert_type(percap.capacity("independent", n=5).alpha, float)
assert_type(percap.capacity("independent", n=5, inputs="binary"), percap.Estimate)
assert_type(percap.capacity("independent", n=5, inputs=["binary"]), list[percap.Estimate])
assert_type(percap.volume("independent", n=5, dry_run=True), percap.Plan)
assert_type(percap.transfer(n=[5, 6], dry_run=True), list[percap.Plan])
assert_type(percap.manifolds(["a.npz"]), list[percap.ManifoldEstimate])
assert_type(percap.threshold(["a.npy", "b.npy"]), percap.Estimate)
assert_type(percap.threshold(np.eye(2), np.ones(2)), percap.Threshold)
assert_type(percap.threshold([[1.0]], [1]), percap.Threshold)
assert_type(percap.separable("a.csv"), percap.FileVerdict)
assert_type(percap.separable(np.eye(2), [0, 1], bias=False), percap.Verdict)
percap.theory("independent").alpha_cc  # type: ignore[attr-defined]
"""
    command = [sys.executable, "-m", "mypy", "--strict", "-c", program]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
