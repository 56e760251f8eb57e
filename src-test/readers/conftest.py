"""Runs each test that takes a `seed` on many seeds, all in one JVM.

PERCAP_SEEDS is the number of seeds, and so of files, for each such test.
PERCAP_CLASSPATH replaces the jars that "mvn package" leaves in cli/target.
JAVA_HOME must name a JDK of version 25 or newer, and PERCAP_JAVA_OPTS adds JVM options.
"""

import os
from pathlib import Path

import jpype
import pytest

ROOT = Path(__file__).resolve().parents[2]
JARS = os.pathsep.join([f"{ROOT}/cli/target/percap.jar", f"{ROOT}/cli/target/lib/*"])

pytest.register_assert_rewrite("arrays", "reading")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(int(os.environ.get("PERCAP_SEEDS", "100"))))


@pytest.fixture(scope="session", autouse=True)
def jvm() -> None:
    lines = (ROOT / "scripts/jvm.options").read_text().splitlines()
    jpype.startJVM(
        *(line for line in lines if line.startswith("-")),
        "--enable-native-access=ALL-UNNAMED",
        "-Xss8m",  # The JVM cuts this thread's stack to that size, and h5py's LZF needs over 1 MB.
        *os.environ.get("PERCAP_JAVA_OPTS", "").split(),
        classpath=os.environ.get("PERCAP_CLASSPATH", JARS).split(os.pathsep),
        interrupt=False,
    )
