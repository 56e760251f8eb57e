"""What every part of the suite yields, and its form as JSON."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, Self


@dataclass(frozen=True)
class Record:
    """One measurement. In the report, a case is a row and a subject is a column."""

    case: str
    subject: str
    unit: str
    samples: list[float]
    fault: str | None = None
    """Why a peer does not count."""

    @property
    def value(self) -> float:
        return median(self.samples)


@dataclass(frozen=True)
class Ratio:
    """A derived column: the least of some subjects that have no fault, over another."""

    name: str
    over: list[str]
    under: str
    paired: bool = False
    """Whether the two sides' samples come from the same rounds."""


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    records: list[Record]
    ratios: list[Ratio] = field(default_factory=list)

    def rows(self) -> dict[str, dict[str, Record]]:
        rows: dict[str, dict[str, Record]] = {}
        for record in self.records:
            rows.setdefault(record.case, {})[record.subject] = record
        return rows


def least(row: dict[str, Record], subjects: list[str]) -> Record | None:
    right = [row[name] for name in subjects if name in row and row[name].fault is None]
    return min(right, key=lambda record: record.value, default=None)


def quotients(row: dict[str, Record], ratio: Ratio) -> list[float]:
    """One for each round if the ratio is paired, and none if a side is missing."""
    over, under = least(row, ratio.over), row.get(ratio.under)
    if over is None or under is None:
        return []
    if ratio.paired:
        return [a / b for a, b in zip(over.samples, under.samples, strict=False)]
    return [over.value / under.value]


@dataclass(frozen=True)
class Part:
    """One part's tables, with the commit and the machine that gave them."""

    command: str
    setting: dict[str, Any]
    tables: list[Table]

    def write(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n")

    @classmethod
    def read(cls, file: Path) -> Self:
        stored = json.loads(file.read_text())
        tables = [
            Table(
                table["title"],
                table["caption"],
                [Record(**record) for record in table["records"]],
                [Ratio(**ratio) for ratio in table["ratios"]],
            )
            for table in stored["tables"]
        ]
        return cls(stored["command"], stored["setting"], tables)
