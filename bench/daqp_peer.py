"""Finds the largest margin of a .npy file's rows with DAQP, and prints the time and the weights."""

import json
import sys
import time

import daqp
import numpy as np

rows = np.load(sys.argv[1])
count, columns = rows.shape
bounds = np.full(count, 1e30), np.ones(count), np.zeros(count, dtype=np.intc)
start = time.perf_counter()
weights = daqp.solve(np.eye(columns), np.zeros(columns), rows, *bounds)[0]
print(json.dumps([time.perf_counter() - start, weights.tolist()]))
