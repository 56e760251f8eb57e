"""Starts the JVM, and calls into it."""

import locale
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import jpype

from percap import _fork
from percap._jvm_setup import CARRIED, LEAST_VERSION, choose_options, find_library

type Java = Any
"""A Java object, whose members are known only at run time."""

_started = False


@cache
def java(name: str) -> Java:
    """A Java class. For use inside `call`."""
    return jpype.JClass(name)


def call[T](work: Callable[[], T], meanwhile: Callable[[], None] | None = None) -> T:
    """Does work that uses Java on a thread of its own, so that this one can hear Ctrl-C.

    This thread calls `meanwhile` ten times a second, and once more when the work is done.
    """
    _start()
    result: Future[T] = Future()
    worker: Future[Java] = Future()

    def run() -> None:
        try:
            worker.set_result(java("java.lang.Thread").currentThread())
            result.set_result(work())
        except BaseException as failure:
            try:
                result.set_exception(_translated(failure))
            except Exception:  # Without percap's classes, nothing can be translated.
                result.set_exception(failure)
        finally:
            java("java.lang.Thread").detach()

    thread = threading.Thread(target=run, name="percap", daemon=True)
    try:
        thread.start()
        # A signal that reaches another thread does not end a wait that has no time limit.
        running = True
        while running:
            thread.join(0.1)
            running = thread.is_alive()
            if meanwhile is not None:
                meanwhile()
    except BaseException:
        with suppress(TimeoutError):
            worker.result(timeout=1).interrupt()
            result.exception()
        raise
    return result.result()


def spelled(message: Java) -> str:
    """A message or a note of the engine, with its parameters as keywords. For use inside `call`."""
    text = str(message)
    return str(java("percap.cli.Main").withKeywords(text)) if "`" in text else text


def _translated(failure: BaseException) -> BaseException:
    if isinstance(failure, java("percap.ensemble.BadParameter")):
        name, _, problem = spelled(failure.getMessage()).partition(" ")
        return ValueError(f"{name.replace('-', '_')} {problem}")
    if isinstance(failure, java("java.lang.IllegalArgumentException")):
        return ValueError(spelled(failure.getMessage()))
    if isinstance(failure, java("java.lang.OutOfMemoryError")):
        return MemoryError("the JVM's heap is full; PERCAP_JAVA_OPTS=-Xmx... sets its size")
    return failure


def _start() -> None:
    global _started
    if _fork.lost_jvm:
        raise RuntimeError("a JVM does not survive a fork; use threads, or the start method spawn")
    with _fork.starting:
        if not _started:
            if jpype.isJVMStarted():
                _join_running()
            else:
                _start_own()
            _started = True


def _start_own() -> None:
    # -Xrs leaves Ctrl-C and SIGTERM to Python. The JVM cuts the stack of the thread that starts it
    # to -Xss, and at the default of 1 MB h5py crashes when it compresses with LZF.
    options = ["-Xrs", "-Xss8m", "-Djava.awt.headless=true", *choose_options()]
    classpath = [*CARRIED.glob("*.jar"), jpype.getClassPath()]
    library = find_library()
    with _without_incubator_warning(), _beyond_ascii():
        jpype.startJVM(*options, jvmpath=library, classpath=classpath, interrupt=False)


def _join_running() -> None:
    version = jpype.getJVMVersion()[0]
    if version < LEAST_VERSION:
        raise RuntimeError(
            f"Java {version} already runs in this process, but percap needs {LEAST_VERSION} or "
            "newer; call percap before anything else starts a JVM"
        )
    for jar in CARRIED.glob("*.jar"):
        jpype.addClassPath(jar)


@contextmanager
def _beyond_ascii() -> Iterator[None]:
    """The JVM names files in the charset of the locale that it starts in. That is ASCII in the C
    locale, where Python takes UTF-8, and also if the locale of any category is not installed."""
    given, current = os.environ.get("LC_ALL"), locale.setlocale(locale.LC_ALL)
    try:
        for name in locale.setlocale(locale.LC_CTYPE), "C.UTF-8", "en_US.UTF-8":
            with suppress(locale.Error):
                if locale.setlocale(locale.LC_CTYPE, name) not in ("C", "POSIX"):
                    os.environ["LC_ALL"] = name
                    break
        yield
    finally:
        locale.setlocale(locale.LC_ALL, current)
        os.environ.pop("LC_ALL", None)
        if given is not None:
            os.environ["LC_ALL"] = given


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
