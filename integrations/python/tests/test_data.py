"""Verdicts, margins and thresholds, against SciPy; and the arrays that people have."""

import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.typing import ArrayLike, DTypeLike
from scipy.optimize import linprog, nnls

import percap

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND = np.array([-1, -1, -1, 1])


def gaussian(count: int, dimension: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(seed)
    return random.normal(size=(count, dimension)), random.choice([-1, 1], count)


def feasible(X: np.ndarray, y: np.ndarray, bias: bool) -> bool:
    folded = y[:, None] * (np.c_[X, np.ones(len(X))] if bias else X)
    found = linprog(np.zeros(folded.shape[1]), -folded, -np.ones(len(X)), bounds=(None, None))
    assert found.status in (0, 2)
    return found.status == 0


@pytest.mark.parametrize("bias", [True, False])
def test_verdicts_agree_with_a_linear_program_and_carry_proofs(bias: bool) -> None:
    seen = set()
    for seed in range(20):
        X, y = gaussian(42, 20, seed)
        verdict = percap.separable(X, y, bias=bias)
        assert bool(verdict) == verdict.separable == feasible(X, y, bias)
        if verdict:
            assert (y * (X @ verdict.weights + verdict.bias) > 0).all()
            assert bias or verdict.bias == 0
        else:
            shares = verdict.multipliers / verdict.multipliers.sum()
            assert shares.min() >= 0
            assert np.linalg.norm((shares * y) @ X) < 1e-9
            assert verdict.margin_bound < 1e-9
        seen.add(verdict.separable)
    assert seen == {True, False}


def test_the_margin_agrees_with_least_squares() -> None:
    X, y = gaussian(90, 60)
    folded = y[:, None] * X
    multipliers, _ = nnls(np.r_[folded.T, np.ones((1, 90))], np.r_[np.zeros(60), 1])
    expected = np.linalg.norm(multipliers @ folded) / multipliers.sum()

    found = percap.max_margin(X, y, bias=False, threads=1)
    assert (found.margin, found.bound) == pytest.approx((expected, expected), rel=1e-6)
    assert (folded @ found.weights).min() / np.linalg.norm(found.weights) == pytest.approx(expected)
    assert list(found.support) == list(np.flatnonzero(multipliers))
    assert percap.separable(X, y, bias=False, kappa=0.99 * expected)
    assert not percap.separable(X, y, bias=False, kappa=1.01 * expected)
    assert pickle.loads(pickle.dumps(found)).margin == found.margin


def test_xor_has_no_margin() -> None:
    found = percap.max_margin(CORNERS, [0, 1, 1, 0])
    assert not found.separable and np.isnan(found.margin) and found.weights is None
    assert list(found.support) == [0, 1, 2, 3]


def test_the_threshold_is_where_the_linear_program_fails() -> None:
    X, y = gaussian(100, 20)
    found = percap.threshold(X, y, bias=True)
    assert found.high == found.low + 1
    assert feasible(X[: found.low], y[: found.low], True)
    assert not feasible(X[: found.high], y[: found.high], True)
    assert percap.threshold(CORNERS, AND, bias=True) == percap.Threshold(4, None, False)


@pytest.mark.parametrize(("bias", "kappa"), [(False, 0), (True, 0), (False, 0.3), (True, 0.3)])
def test_a_threshold_carries_both_proofs(bias: bool, kappa: float) -> None:
    X, y = gaussian(100, 20)
    found = percap.threshold(X, y, bias, kappa)
    low, high, multipliers = found.low, found.high, found.multipliers
    fields = y[:low] * (X[:low] @ found.weights + found.bias)
    assert (fields > kappa * np.linalg.norm(found.weights)).all() and (bias or found.bias == 0)
    assert multipliers.shape == (high,) and (multipliers >= 0).all()
    signed = multipliers * y[:high] / multipliers.sum()
    assert np.linalg.norm(signed @ X[:high]) <= kappa + 1e-9
    assert not bias or abs(signed.sum()) < 1e-9


def test_a_threshold_lacks_the_proof_of_an_end_that_it_lacks() -> None:
    assert percap.threshold(CORNERS, AND, bias=True).multipliers is None
    none_stored = percap.threshold([[0, 0], [1, 0]], [1, -1])
    assert (none_stored.low, none_stored.weights, none_stored.bias) == (0, None, None)


@pytest.mark.parametrize("dtype", [*"?bBhHiIqQefdg", ">f8", ">f4", ">i8"])
def test_every_real_type_is_read(dtype: DTypeLike) -> None:
    assert percap.max_margin(CORNERS.astype(dtype), AND).margin == pytest.approx(2**0.5 / 4)


@pytest.mark.parametrize(
    ("dtype", "low"), [("u1", 127), ("i4", 2**24), ("i8", 2**24), ("f8", 2**24)]
)
def test_neighbouring_values_stay_apart(dtype: DTypeLike, low: int) -> None:
    found = percap.max_margin(np.array([[low], [low + 1]], dtype), [0, 1])
    assert found.margin == pytest.approx(0.5) and found.weights[0] > 0


@pytest.mark.parametrize(
    "layout",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        lambda X: X[::-1].copy()[::-1],
        lambda X: np.frombuffer(b"\0" + X.tobytes(), offset=1).reshape(X.shape),
        lambda X: np.frombuffer(X.tobytes()).reshape(X.shape),
        lambda X: X.reshape(-1, 4, 5),
    ],
    ids=["fortran", "lists", "strided", "reversed", "unaligned", "read-only", "images"],
)
def test_the_layout_does_not_matter(layout: Callable[[np.ndarray], ArrayLike]) -> None:
    X, y = gaussian(25, 20)
    assert percap.max_margin(layout(X), y).weights == pytest.approx(percap.max_margin(X, y).weights)


@pytest.mark.parametrize("dtype", ["i1", "f4", "f8"])
def test_arrays_too_large_for_a_buffer_go_row_by_row(
    dtype: DTypeLike, monkeypatch: pytest.MonkeyPatch
) -> None:
    X, y = gaussian(25, 20)
    X = (10 * X).astype(dtype)
    expected = percap.max_margin(X, y).weights
    monkeypatch.setattr("percap._arrays._LARGEST_BUFFER", 0)
    assert percap.max_margin(X, y).weights == pytest.approx(expected)


@pytest.mark.parametrize(
    "y", [AND > 0, [0, 0, 0, 1], [2.5, 2.5, 2.5, 7], ["no", "no", "no", "yes"], AND[:, None]]
)
def test_the_greater_label_is_positive(y: ArrayLike) -> None:
    verdict = percap.separable(CORNERS, y)
    assert list(np.sign(CORNERS @ verdict.weights + verdict.bias)) == list(AND)


@pytest.mark.parametrize(("label", "sign"), [(1, 1), (0, -1), (-1, -1), (False, -1), ("a", 1)])
def test_a_lone_label_keeps_its_sign(label: object, sign: int) -> None:
    assert np.sign(percap.separable([[2.0]], [label], bias=False).weights[0]) == sign


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1.0], [np.nan]], [0, 1], "NaN"),
        ([[1.0], [np.inf]], [0, 1], "Infinity"),
        ([[0], [2**53 + 1]], [0, 1], r"X\[1, 0\] is 9007199254740993"),
        ([[0], [2**63 - 1]], [0, 1], "no double holds"),
        ([[1j], [2]], [0, 1], "complex"),
        ([["a"], ["b"]], [0, 1], "real numbers"),
        (np.ma.masked_equal(CORNERS, 1), AND, "masked"),
        ([1, 2], [0, 1], "shape"),
        (np.zeros((0, 3)), [], "shape"),
        (CORNERS, [0, 1, 1], "4 rows but 3 labels"),
        (CORNERS, [0, 1, 2, 2], "3 values"),
        (CORNERS, [0, 0, np.nan, np.nan], "label 2 is NaN"),
        (CORNERS, ["a", None, "b", "b"], "missing"),
        (CORNERS, CORNERS, "one a row"),
    ],
)
def test_bad_data_is_refused(X: ArrayLike, y: ArrayLike, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        percap.separable(X, y)


def test_bad_options_are_refused() -> None:
    with pytest.raises(ValueError, match="kappa is -1"):
        percap.separable(CORNERS, AND, kappa=-1)
    with pytest.raises(ValueError, match="threads is 0"):
        percap.separable(CORNERS, AND, threads=0)


def test_many_threads_may_call_at_once() -> None:
    def solve(seed: int) -> percap.Threshold:
        return percap.threshold(*gaussian(100, 30, seed), threads=1)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, range(12))) == [solve(seed) for seed in range(12)]
