"""How the JVM lives in a Python process. Each test starts one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import percap
from percap import _jvm_setup


def run(program: str, **variables: str) -> subprocess.CompletedProcess[str]:
    return run_bare("import percap\n" + program, **variables)


def run_bare(program: str, **variables: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_it_starts_in_silence_and_takes_options() -> None:
    done = run(
        "print(percap.capacity('independent', n=5)['backend'])",
        PERCAP_JAVA_OPTS="-Xmx200m -XX:MaxVectorSize=16",
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "vector-128\n", "")


def test_ctrl_c_cancels_and_leaves_the_package_usable() -> None:
    done = run("""
import os, signal, threading, time, numpy as np
signal.signal(signal.SIGINT, signal.default_int_handler)
percap.theory("independent")
random = np.random.default_rng(0)
X, y = random.integers(0, 9, (12000, 4000), np.int8), random.integers(0, 2, 12000)
for long in lambda: percap.threshold(X, y), lambda: percap.capacity("independent", n=5000):
    threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        long()
    except KeyboardInterrupt:
        print("cancelled")
for _ in range(50):
    before = time.process_time()
    time.sleep(0.2)
    if time.process_time() - before < 0.02:
        print("idle")
        break
print(percap.separable([[0], [1]], [0, 1]).separable)
""")
    assert (done.stdout.split(), done.stderr) == (["cancelled", "cancelled", "idle", "True"], "")


@pytest.mark.parametrize(
    "call",
    [
        'theory("distance", d_in="0.0001:0.9999:0.00002", d_out=0.1, alpha=0.3)',
        'verify("proofs")',
        'volume("independent", n=300, alpha=1, effort=100, out="run")',
    ],
)
def test_ctrl_c_ends_a_command_before_it_has_answered(call: str, tmp_path: Path) -> None:
    done = run(f"""
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
os.chdir({str(tmp_path)!r})
percap.capacity("independent", n=1000, instances=1, proofs="proofs")
for i in range(1, 20_000):
    os.symlink("point-0-instance-0.npz", f"proofs/point-0-instance-{{i}}.npz")

def watched(work, meanwhile, call=percap._route.call):
    return call(lambda: print("status", work()[0]))

percap._route.call = watched
threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    percap.{call}
except KeyboardInterrupt:
    print("cancelled")
""")
    assert (done.stdout.split(), done.stderr) == (["status", "1", "cancelled"], "")


def test_a_run_that_ctrl_c_stopped_gives_no_result_and_resumes(tmp_path: Path) -> None:
    done = run(
        """
import os, pathlib, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
folder = pathlib.Path(os.environ["FOLDER"])

def stop_once_some_are_stored():
    records = folder / "instances.csv"
    while not records.exists() or len(records.read_text().splitlines()) < 30:
        time.sleep(0.02)
    os.kill(os.getpid(), signal.SIGINT)

threading.Thread(target=stop_once_some_are_stored, daemon=True).start()
try:
    print(percap.capacity("independent", n=100, instances=1_000_000, out=folder))
except KeyboardInterrupt:
    print("cancelled")
print(percap.merge(folder, partial=True).partial)
resumed = percap.capacity("independent", n=100, instances=10, out=folder)
whole = percap.capacity("independent", n=100, instances=10)
print(resumed["reused"], resumed.partial, resumed["brackets"] == whole["brackets"])
""",
        FOLDER=str(tmp_path / "run"),
    )
    assert (done.stdout.split(), done.stderr) == (["cancelled", "True", "10", "False", "True"], "")


OTHERS_JVM = f"import jpype; jpype.startJVM(jvmpath={str(_jvm_setup.find_library())!r})"


@pytest.mark.parametrize(
    "before",
    [
        pytest.param("import percap; percap.theory('independent')", id="percap's own JVM"),
        pytest.param(f"import percap; {OTHERS_JVM}", id="another's JVM"),
        pytest.param(
            OTHERS_JVM,
            id="another's JVM, and percap imported only by the child",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="it takes /proc to tell"),
        ),
    ],
)
def test_a_forked_child_is_refused_and_can_exit(before: str) -> None:
    done = run_bare(f"""
{before}
import os, signal, sys
if os.fork() == 0:
    signal.alarm(30)
    import percap
    try:
        percap.capacity("independent", n=50)
    except RuntimeError as refusal:
        print(refusal)
    for _ in range(5):
        kept = [[] for _ in range(300_000)]  # Python collects garbage meanwhile.
    sys.exit(7)
print("status", os.waitstatus_to_exitcode(os.wait()[1]))
import percap
print(percap.separable([[0], [1]], [0, 1]).separable)
""")
    assert done.stdout.endswith("spawn\nstatus 7\nTrue\n"), done.stderr


def test_a_child_that_was_forked_before_any_jvm_starts_its_own() -> None:
    done = run("""
import os
if os.fork() == 0:
    print(percap.separable([[0], [1]], [0, 1]).separable)
else:
    os.wait()
""")
    assert done.stdout == "True\n", done.stderr


def test_it_joins_a_jvm_that_already_runs() -> None:
    done = run_bare(f"""
{OTHERS_JVM}
import percap
print(percap.separable([[0], [1]], [0, 1]).separable)
""")
    assert done.stdout == "True\n", done.stderr


def machine(**variables: str) -> tuple[int, int, str]:
    """The JVM's megabytes, its cores and its folder for temporary files."""
    done = run(
        """
import jpype
percap.theory("independent")
lang = jpype.JPackage("java").lang
print(lang.Runtime.getRuntime().maxMemory() >> 20)
print(lang.Runtime.getRuntime().availableProcessors())
print(lang.System.getProperty("java.io.tmpdir"))
""",
        **variables,
    )
    assert done.returncode == 0, done.stderr
    megabytes, cores, folder = done.stdout.splitlines()
    return int(megabytes), int(cores), folder


def test_it_keeps_to_a_slurm_job_and_to_tmpdir(tmp_path: Path) -> None:
    job = {"SLURM_MEM_PER_CPU": "1000", "SLURM_CPUS_PER_TASK": "1", "SLURM_CPUS_ON_NODE": "8"}
    assert machine(**job, TMPDIR=str(tmp_path)) == (pytest.approx(850, rel=0.04), 1, str(tmp_path))


def test_a_job_cannot_add_cores() -> None:
    assert machine(SLURM_CPUS_PER_TASK="4000")[1] == machine()[1]


@pytest.mark.parametrize("variable", ["PERCAP_JAVA_OPTS", "JAVA_TOOL_OPTIONS"])
@pytest.mark.parametrize(
    ("options", "megabytes"),
    [("-Xmx200m -XX:+UseZGC", 200), ("-XX:MaxRAMPercentage=50", 500), ("-Xms1g", 1024)],
)
def test_the_users_options_come_first(
    variable: str, options: str, megabytes: int, tmp_path: Path
) -> None:
    options += f" -XX:ActiveProcessorCount=3 -Djava.io.tmpdir={tmp_path}"
    found = machine(SLURM_MEM_PER_NODE="1000", SLURM_CPUS_PER_TASK="1", **{variable: options})
    assert found == (pytest.approx(megabytes, rel=0.04), 3, str(tmp_path))


@pytest.mark.parametrize(
    "variables", [{"LC_ALL": "C"}, {"LC_ALL": "", "LANG": "C.UTF-8", "LC_TIME": "xx_XX.UTF-8"}]
)
def test_it_runs_from_a_folder_whose_name_is_not_ascii(
    variables: dict[str, str], tmp_path: Path
) -> None:
    folder = tmp_path / "größe"
    shutil.copytree(Path(percap.__file__).parent, folder / "percap")
    done = run(
        """
import jpype, locale, os
before = dict(os.environ), locale.setlocale(locale.LC_ALL)
print(percap.separable([[0], [1]], ["ä", "ö"]).separable)
print(not percap.__file__.isascii() and jpype.JClass("java.io.File")(percap.__file__).exists())
print(before == (dict(os.environ), locale.setlocale(locale.LC_ALL)))
""",
        PYTHONPATH=str(folder),
        **variables,
    )
    assert done.stdout.split() == ["True"] * 3, done.stderr


@pytest.fixture
def bare_machine(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A folder that stands for the root of a machine with no JDK."""
    homes = (_jvm_setup.CARRIED / "jdk.homes").read_text()
    (tmp_path / "jdk.homes").write_text(homes.replace("\n/", "\n$ROOT/"))
    monkeypatch.setattr(_jvm_setup, "CARRIED", tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    for name in "ROOT", "HOME", "PATH":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("HOMEBREW_PREFIX", str(tmp_path / "my [brew]"))
    script(tmp_path / "java_home", "exit 1")
    with pytest.raises(RuntimeError, match="found no JDK 25"):
        _jvm_setup.find_library()
    return tmp_path


def script(file: Path, line: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{line}\n")
    file.chmod(0o755)


def mock_jdk(home: Path, version: int) -> Path:
    for file in "bin/java", "lib/server/libjvm.dylib":
        script(home / file, "exit 1")
    (home / "release").write_text(f'JAVA_VERSION="{version}.0.1"\n')
    return home.resolve() / "lib/server/libjvm.dylib"


def mock_keg(keg: Path, version: int) -> Path:
    home = keg / "libexec/openjdk.jdk/Contents/Home"
    (keg / "bin").mkdir(parents=True)
    (keg / "bin/java").symlink_to(home / "bin/java")
    return mock_jdk(home, version)


@pytest.mark.parametrize("prefix", ["opt/homebrew", "usr/local", "my [brew]"])
def test_it_finds_homebrews_jdk(bare_machine: Path, prefix: str) -> None:
    mock_keg(bare_machine / prefix / "opt/openjdk@21", 21)
    library = mock_keg(bare_machine / prefix / "opt/openjdk@25", 25)
    assert _jvm_setup.find_library() == library


def test_it_asks_macos_for_a_jdk(bare_machine: Path) -> None:
    library = mock_jdk(bare_machine / "elsewhere", 26)
    script(bare_machine / "java_home", f'[ "$*" = "-v 25+" ] && echo "{bare_machine}/elsewhere"')
    assert _jvm_setup.find_library() == library
