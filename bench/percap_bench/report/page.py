"""Renders a folder's stored parts as README.md, with charts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from percap_bench.project import Failure
from percap_bench.records import Part
from percap_bench.report import charts, tables


def source(part: Part) -> str:
    setting = part.setting
    commit = setting["commit"][:10] + (" with changes" if setting["dirty"] else "")
    machine = "; ".join(setting[key] for key in ("cpu", "backend", "jdk"))
    return f"`{part.command}` at {commit}, on {machine}"


def sections(file: Path) -> Iterator[str]:
    part = Part.read(file)
    for table in part.tables:
        yield from (f"## {table.title}", table.caption, tables.markdown(table))
        if figure := charts.draw(table):
            picture = table.title.lower().replace(" ", "-") + ".png"
            figure.savefig(file.parent / picture, dpi=100)
            yield f"![{table.title}]({picture})"
    yield f"From {source(part)}. [{file.name}]({file.name}) has the samples, flags and versions."


def write(folder: Path, parts: Iterable[str]) -> Path:
    files = [file for name in parts if (file := folder / f"{name}.json").exists()]
    if not files:
        raise Failure(f"{folder} holds no results; run a part first")
    opening = "A figure is the median of its samples. A ratio's range is that of its rounds."
    blocks = ["# Benchmarks", opening, *(block for file in files for block in sections(file))]
    report = folder / "README.md"
    report.write_text("\n\n".join(blocks) + "\n")
    return report
