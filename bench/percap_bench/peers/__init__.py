"""The other solvers that percap is timed against: how to ask them, and how to judge them."""

from percap_bench.peers.asking import ALL, ask, fastest_over, shared, versions
from percap_bench.peers.judges import margins_are, verdicts_are

__all__ = ["ALL", "ask", "fastest_over", "margins_are", "shared", "verdicts_are", "versions"]
