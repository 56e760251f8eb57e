"""Chooses between the suite and a comparison."""

import sys

from percap_bench import project


def main() -> int:
    """Imports only what is chosen, since a comparison needs neither the plotter nor the peers."""
    if sys.argv[1:2] == ["compare"]:
        from percap_bench.compare import command

        return command.main(sys.argv[2:])
    from percap_bench import suite

    return suite.main(sys.argv[1:])


project.exit_with(main)
