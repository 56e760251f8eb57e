"""Usage: press_tab.py bash|zsh WORDS

Sources $COMPLETION in a shell on a terminal, types `percap WORDS`, a tab and a return, and prints
the arguments that the command received, in brackets.
"""

import os
import pty
import signal
import sys

SHELLS = {"bash": ["bash", "--norc", "-i"], "zsh": ["zsh", "--no-rcs", "-i"]}


def answer(terminal: int, line: str) -> bytes:
    """Types a line, and returns what the shell prints up to the word DONE."""
    os.write(terminal, f"{line}\n".encode())
    seen = b""
    while b"DONE" not in seen:
        seen += os.read(terminal, 4096)
    return seen


def main(shell: str, words: str) -> None:
    child, terminal = pty.fork()
    if child == 0:
        os.execvpe(shell, SHELLS[shell], os.environ | {"TERM": "dumb", "HISTFILE": os.devnull})
    signal.alarm(120)
    start = "autoload -U compinit && compinit -u -D; " if shell == "zsh" else ""
    # The quotes keep the typed line's echo from matching. The shell stays until it has been read,
    # since Linux can report a closed terminal before it delivers the last output.
    done = 'echo DO""NE'
    answer(terminal, f'{start}source "$COMPLETION"; percap() {{ echo "[$*]"; {done}; }}; {done}')
    sys.stdout.buffer.write(answer(terminal, f"percap {words}\t"))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
