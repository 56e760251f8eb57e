"""Runs one peer: NAME FILE ROWS COLUMNS, where the file holds instances as little-endian doubles.

Each instance gets a line of JSON with the seconds and the best weights found. Peers import their
own libraries, since DAQP's environment has none of the others.
"""

import json
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

# DAQP has a Python too old for type statements.
Matrix = NDArray[np.float64]
Solve = Callable[[], Matrix]
"""What is timed. The problem has been put into the peer's own form before."""


def by_nnls(rows: Matrix) -> Solve:
    """The l >= 0 nearest to solving [X'; 1'] l = [0; 1] gives the weights X' l."""
    from scipy.optimize import nnls

    system, target = np.vstack([rows.T, np.ones(len(rows))]), np.append(np.zeros(rows.shape[1]), 1)
    return lambda: rows.T @ nnls(system, target, maxiter=100 * len(rows))[0]


def by_daqp(rows: Matrix) -> Solve:
    """The shortest w with X w >= 1."""
    import daqp

    count, columns = rows.shape
    bounds = np.full(count, 1e30), np.ones(count), np.zeros(count, dtype=np.intc)
    problem = np.eye(columns), np.zeros(columns), rows, *bounds
    return lambda: daqp.solve(*problem, iter_limit=100 * count)[0]


def with_least_field(rows: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """The cost -t and the constraints t - X w <= 0, on (w, t). They are never infeasible."""
    cost = np.append(np.zeros(rows.shape[1]), -1)
    return cost, np.column_stack([-rows, np.ones(len(rows))]), np.zeros(len(rows))


def by_cvxopt(rows: Matrix) -> Solve:
    """Minimises |w|^2 / 2 - t."""
    import cvxopt

    square = np.diag(np.append(np.ones(rows.shape[1]), 0))
    problem = [cvxopt.matrix(part) for part in (square, *with_least_field(rows))]
    options = {"show_progress": False, "abstol": 1e-9}
    return lambda: np.asarray(cvxopt.solvers.qp(*problem, options=options)["x"]).ravel()[:-1]


def by_highs(rows: Matrix) -> Solve:
    """Maximises t, with every |w_j| <= 1."""
    from scipy.optimize import linprog

    problem, bounds = with_least_field(rows), [(-1, 1)] * rows.shape[1] + [(None, None)]
    return lambda: linprog(*problem, bounds=bounds, method="highs").x[:-1]


def by_perceptron(rows: Matrix) -> Solve:
    """1000 epochs in order, with no bias and no early stop. Every other row makes a class."""
    from sklearn.linear_model import Perceptron

    rule = Perceptron(max_iter=1000, tol=None, shuffle=False, fit_intercept=False)
    labels = np.resize([1.0, -1.0], len(rows))
    inputs = rows * labels[:, None]
    return lambda: rule.fit(inputs, labels).coef_[0]


PEERS = {
    "NNLS": by_nnls,
    "DAQP": by_daqp,
    "cvxopt": by_cvxopt,
    "HiGHS": by_highs,
    "scikit-learn": by_perceptron,
}


def main(name: str, file: str, count: str, columns: str) -> None:
    for rows in np.fromfile(file, "<f8").reshape(-1, int(count), int(columns)):
        solve = PEERS[name](rows)
        start = time.perf_counter()
        weights = solve()
        print(json.dumps([time.perf_counter() - start, weights.tolist()]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
