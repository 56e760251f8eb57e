"""Runs a command, and then prints its seconds and its peak megabytes as a line of JSON.

A child's peak memory starts from its parent's, so the parent must be as small as this one.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
unit = 1 if sys.platform == "darwin" else 1024
print([time.perf_counter() - start, usage.ru_maxrss * unit / 1e6])
sys.exit(os.waitstatus_to_exitcode(status))
