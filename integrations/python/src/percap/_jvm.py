"""Starts the JVM, and calls into it."""

import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import jpype

type Java = Any
"""A Java object, whose members are known only at run time."""

_LEAST_VERSION = 25
_CARRIED = Path(__file__).parent / "java"
_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")

_starting = threading.Lock()
_owner: int | None = None


@cache
def java(name: str) -> Java:
    """A Java class. For use inside `call`."""
    return jpype.JClass(name)


def call[T](work: Callable[[], T]) -> T:
    """Does work that uses Java on a thread of its own, so that this one can hear Ctrl-C."""
    _start()
    result: Future[T] = Future()
    worker: Future[Java] = Future()

    def run() -> None:
        try:
            worker.set_result(java("java.lang.Thread").currentThread())
            result.set_result(work())
        except BaseException as failure:
            result.set_exception(_translated(failure))
        finally:
            java("java.lang.Thread").detach()

    thread = threading.Thread(target=run, name="percap", daemon=True)
    try:
        thread.start()
        # A signal that reaches another thread does not end a wait that has no time limit.
        while thread.is_alive():
            thread.join(0.1)
    except BaseException:
        with suppress(TimeoutError):
            worker.result(timeout=1).interrupt()
            result.exception()
        raise
    return result.result()


def _translated(failure: BaseException) -> BaseException:
    if isinstance(failure, java("java.lang.IllegalArgumentException")):
        return ValueError(str(failure.getMessage()))
    if isinstance(failure, java("java.lang.OutOfMemoryError")):
        return MemoryError("the JVM's heap is full; PERCAP_JAVA_OPTS=-Xmx... sets its size")
    return failure


def _start() -> None:
    global _owner
    with _starting:
        if _owner is None:
            if jpype.isJVMStarted():
                _join_running()
            else:
                _start_own()
            _owner = os.getpid()
    if _owner != os.getpid():
        raise RuntimeError("a JVM does not survive a fork; use threads, or the start method spawn")


def _start_own() -> None:
    lines = (_CARRIED / "jvm.options").read_text().splitlines()
    options = [line for line in lines if line.startswith("-")]
    # -Xrs leaves Ctrl-C and SIGTERM to Python.
    options += ["-Xrs", "--enable-native-access=ALL-UNNAMED", "-Djava.awt.headless=true"]
    options += os.environ.get("PERCAP_JAVA_OPTS", "").split()
    classpath = [*_CARRIED.glob("*.jar"), jpype.getClassPath()]
    with _without_incubator_warning():
        jpype.startJVM(*options, jvmpath=_find_library(), classpath=classpath, interrupt=False)


def _join_running() -> None:
    version = jpype.getJVMVersion()[0]
    if version < _LEAST_VERSION:
        raise RuntimeError(
            f"Java {version} already runs in this process, but percap needs {_LEAST_VERSION} or "
            "newer; call percap before anything else starts a JVM"
        )
    for jar in _CARRIED.glob("*.jar"):
        jpype.addClassPath(jar)


def _find_library() -> Path:
    for home in _homes():
        with suppress(OSError):
            version = re.search(r'^JAVA_VERSION="(\d+)', (home / "release").read_text(), re.M)
            if version and int(version[1]) >= _LEAST_VERSION:
                for library in _LIBRARIES:
                    if (home / library).exists():
                        return home / library
    raise RuntimeError(f"found no JDK {_LEAST_VERSION} or newer; install one, or set JAVA_HOME")


def _homes() -> Iterator[Path]:
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home)
    yield Path(sys.prefix, "lib/jvm")  # Where conda puts its openjdk.
    if program := shutil.which("java"):
        yield Path(program).resolve().parent.parent
    for folder in "/usr/lib/jvm", "/usr/java", "/opt/java", "~/.sdkman/candidates/java", "~/.jdks":
        yield from sorted(Path(os.path.expanduser(folder)).glob("*"))
    yield from sorted(Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home"))


@contextmanager
def _without_incubator_warning() -> Iterator[None]:
    """The JVM has no switch for that warning, and writes it straight to the file descriptor."""
    with tempfile.TemporaryFile() as held, open(os.dup(2), "wb") as stderr:
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr.fileno(), 2)
            held.seek(0)
            stderr.writelines(line for line in held if b"Using incubator modules" not in line)
