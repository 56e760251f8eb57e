"""Usage: press_tab.py bash|zsh WORDS

Sources $COMPLETION in a shell on a terminal, types `percap WORDS`, a tab and a return, and prints
the arguments that the command received, in brackets.
"""

import os
import pty
import signal
import sys
from contextlib import suppress

SHELLS = {"bash": ["bash", "--norc", "-i"], "zsh": ["zsh", "--no-rcs", "-i"]}


def main(shell: str, words: str) -> None:
    child, terminal = pty.fork()
    if child == 0:
        os.execvpe(shell, SHELLS[shell], os.environ | {"TERM": "dumb", "HISTFILE": os.devnull})
    signal.alarm(30)
    start = "autoload -U compinit && compinit -u -D; " if shell == "zsh" else ""
    stub = 'percap() { echo "[$*]"; exit; }'
    os.write(terminal, f'{start}source "$COMPLETION"; {stub}; echo RE""ADY\n'.encode())
    seen = b""
    while b"READY" not in seen:
        seen += os.read(terminal, 4096)
    os.write(terminal, f"percap {words}\t\n".encode())
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while output := os.read(terminal, 4096):
            sys.stdout.buffer.write(output)
    os.waitpid(child, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
