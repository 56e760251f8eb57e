"""Runs any command in this process, and reads its lines of JSON."""

import json
import re
import sys
from typing import Any

from percap._answers import PARTIAL
from percap._jvm import Java, call, java
from percap._results import UndecidedError
from percap._words import Request, with_keywords

_ANSWERED, _BAD_INPUT, _UNDECIDED = 0, 2, 3
_MESSAGE = re.compile("^percap: ", re.MULTILINE)


class _Errors:
    """What a command writes to standard error: lines of progress, and at the end any message."""

    def __init__(self) -> None:
        self.writer: Java = None
        self.shown = 0

    def show_progress(self) -> None:
        text = "" if self.writer is None else _MESSAGE.split(str(self.writer))[0]
        end = text.rfind("\n") + 1
        if end > self.shown:
            print(text[self.shown : end], end="", file=sys.stderr, flush=True)
            self.shown = end

    def message(self) -> str:
        return "".join(_MESSAGE.split(str(self.writer), maxsplit=1)[1:]).strip()


def rows(request: Request) -> list[dict[str, Any]]:
    """All of a command's results. One that fails or is stopped midway gives none."""
    errors = _Errors()

    def run() -> tuple[int, str, str]:
        main = java("percap.cli.Main")
        known = [str(name) for name in main.commands() if name != "completion"]
        if request.command not in known:
            raise ValueError(f"the command is '{request.command}'; choose from {', '.join(known)}")
        out, printer = java("java.io.StringWriter")(), java("java.io.PrintWriter")
        errors.writer = java("java.io.StringWriter")()
        words = request.words(str(java("java.lang.System").getProperty("user.dir")))
        status = main.run(words, printer(out), printer(errors.writer), True)
        return int(status), str(out), errors.message()

    status, output, message = call(
        run, errors.show_progress if "progress" in request.options else None
    )
    if status not in (_ANSWERED, _UNDECIDED):
        message = with_keywords(message) or f"'{request.command}' ended with status {status}"
        raise ValueError(message) if status == _BAD_INPUT else RuntimeError(message)
    found = [json.loads(line) for line in output.split("\n") if line.strip()]
    if not found:
        raise UndecidedError(message)
    # A command that answers has a message only if it had to leave out some points.
    if message:
        found = [row | {"notes": [*row.get("notes", ()), f"{PARTIAL}{message}"]} for row in found]
    return found
