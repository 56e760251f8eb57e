"""How the JVM lives in a Python process. Each test starts one."""

import os
import subprocess
import sys


def run(program: str, **variables: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-c", "import percap\n" + program],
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


def test_a_forked_child_is_refused_rather_than_left_hanging() -> None:
    done = run("""
import os
percap.theory("independent")
if os.fork() == 0:
    try:
        percap.theory("independent")
    except RuntimeError as refusal:
        print(refusal, flush=True)
    os._exit(0)
os.wait()
""")
    assert "spawn" in done.stdout


def test_it_joins_a_jvm_that_already_runs() -> None:
    done = run("""
import jpype
jpype.startJVM(jvmpath=percap._jvm._find_library())
print(percap.separable([[0], [1]], [0, 1]).separable)
""")
    assert done.stdout == "True\n", done.stderr
