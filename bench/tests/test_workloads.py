"""Which source of a workload a side of a comparison runs."""

from pathlib import Path

from percap_bench.compare.workloads import SOURCES, compiled

BROKEN = "Absent field;"


def write(tree: Path, name: str, body: str = "") -> None:
    package, simple = name.split(".")
    file = tree / SOURCES / package / f"{simple}.java"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"package percap.{package}; public class {simple} {{ {body} }}")


def test_a_side_falls_back_on_its_own_source(tmp_path: Path) -> None:
    checkout, commit, classes = tmp_path / "checkout", tmp_path / "commit", tmp_path / "classes"
    for name in "Moved", "New", "Hopeless":
        write(checkout, f"workload.{name}", BROKEN)
    write(checkout, "workload.Same")
    write(checkout, "workload.NeedsNew", "New field;")
    write(commit, "solver.Moved", "Helper field;")
    write(commit, "solver.Helper")
    write(commit, "workload.Same")
    write(commit, "workload.Hopeless", BROKEN)

    found = compiled(checkout, commit, str(tmp_path / "none.jar"), classes)

    assert found.own == ["Helper", "Moved"]
    assert found.qualified("Moved:DOUBLES:5") == "solver.Moved:DOUBLES:5"
    assert found.qualified("Same:BITS:5") == "workload.Same:BITS:5"
    assert not any(f"{name}:BITS:5" in found for name in ("New", "NeedsNew", "Hopeless"))
    assert {file.stem for file in classes.rglob("*.class")} == {"Helper", "Moved", "Same"}
