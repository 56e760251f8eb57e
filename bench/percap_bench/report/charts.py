"""Draws the report's charts from its tables."""

from collections.abc import Callable
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from percap_bench import peers
from percap_bench.races import kernels, scaling, thresholds
from percap_bench.records import Table, least, quotients


def bars(values: dict[str, float], label: str, form: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(9, 1.2 + 0.27 * len(values)), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(values), list(values.values())), fmt=form, padding=3)
    axes.set(xlabel=label, ylim=(len(values) - 0.4, -0.6))
    axes.margins(x=0.1)
    return figure, axes


def against_peers(table: Table) -> Figure:
    values = {}
    for case, row in table.rows().items():
        for ratio in table.ratios:
            if best := least(row, ratio.over):
                name = f"{case}: {ratio.under} against {best.subject}"
                values[name] = median(quotients(row, ratio))
    figure, axes = bars(values, "times faster than the fastest peer that is right", "{:.1f}x")
    axes.axvline(1, color="black", linewidth=1)
    return figure


def shares(table: Table) -> Figure:
    found = {case: quotients(row, kernels.SHARE) for case, row in table.rows().items()}
    values = {case: 100 * share[0] for case, share in found.items() if share}
    figure, axes = bars(values, "share of OpenBLAS's sgemm or dgemm rate, %", "{:.0f}")
    axes.axvline(100, color="black", linewidth=1)
    return figure


def percentiles(table: Table) -> Figure:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    for case, row in table.rows().items():
        axes.semilogy(list(row), [record.value for record in row.values()], "o-", label=case)
    axes.set(xlabel="percentile of the instances", ylabel="milliseconds for an exact threshold")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    return figure


def growth(table: Table) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    labels = {scaling.EACH: "seconds for each instance", scaling.PEAK: "peak memory, MB"}
    for axes, (subject, label) in zip(figure.subplots(1, 2), labels.items(), strict=True):
        series: dict[str, dict[int, float]] = {}
        for case, row in table.rows().items():
            name, n = case.split(", N = ")
            series.setdefault(name, {})[int(n)] = row[subject].value
        for (name, points), marker in zip(series.items(), "os^", strict=False):
            axes.loglog(list(points), list(points.values()), marker=marker, label=name)
        axes.set(xlabel="N", ylabel=label)
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


BY_TITLE: dict[str, Callable[[Table], Figure]] = {
    kernels.KERNELS: shares,
    thresholds.PERCENTILES: percentiles,
    scaling.SIZES: growth,
}


def draw(table: Table) -> Figure | None:
    """Most tables have no chart."""
    raced = any(ratio.over == peers.ALL for ratio in table.ratios)
    chart = against_peers if raced else BY_TITLE.get(table.title)
    if chart is None:
        return None
    figure = chart(table)
    figure.suptitle(table.title)
    return figure
