"""Lays out tables in Markdown, aligned so that they can be read as plain text too."""

from statistics import median

from percap_bench.records import Ratio, Record, Table, quotients


def grid(header: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def number(value: float, digits: int = 3) -> str:
    return f"{value:.0f}" if value >= 10 ** (digits - 1) else f"{value:.{digits}g}"


def measured(record: Record | None) -> str:
    if record is None:
        return ""
    value = number(record.value, 5 if record.unit == "load" else 3) if record.samples else ""
    return f"{value} ({record.fault})".strip() if record.fault else value


def derived(row: dict[str, Record], ratio: Ratio) -> str:
    values = quotients(row, ratio)
    spread = f" ({number(min(values))} to {number(max(values))})" if len(values) > 1 else ""
    return f"**{number(median(values))}**{spread}" if values else ""


def markdown(table: Table) -> str:
    units = {record.subject: record.unit for record in table.records}
    header = [f"{subject}, {unit}" if unit else subject for subject, unit in units.items()]
    rows = [
        [
            case,
            *(measured(row.get(subject)) for subject in units),
            *(derived(row, ratio) for ratio in table.ratios),
        ]
        for case, row in table.rows().items()
    ]
    return grid(["Case", *header, *(ratio.name for ratio in table.ratios)], rows)
