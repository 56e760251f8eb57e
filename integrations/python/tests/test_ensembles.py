"""The commands `capacity` and `theory`."""

import numpy as np
import pytest
from scipy.stats import binom, norm

import percap


def test_a_measurement_meets_its_theory() -> None:
    found = percap.capacity("distance", d_in=0.1, d_out=0, n=100, instances=200)
    assert abs(found.alpha - found.theory) < 4 * found.stderr
    assert (found.unit, found.instances, found.undecided) == ("pairs", 200, 0)
    assert found.brackets.shape == (200, 2)
    assert found["n"] == 100 and found["backend"].startswith("vector-")


def test_an_open_bracket_ends_at_infinity() -> None:
    found = percap.capacity("independent", n=50, instances=3, max_load=1)
    assert np.isnan(found.alpha) and np.isinf(found.brackets[:, 1]).all()


def test_a_lower_bound_is_named_as_one() -> None:
    learned = percap.capacity("independent", n=20, method="perceptron", max_epochs=20)
    proved = percap.capacity("independent", n=20)
    assert learned.lower_bound and not proved.lower_bound
    assert learned.alpha < proved.alpha


def test_a_list_makes_a_sweep() -> None:
    kappas = np.linspace(0, 2, 5)
    gardner = 1 / ((1 + kappas**2) * norm.cdf(kappas) + kappas * norm.pdf(kappas))
    found = percap.theory("independent", kappa=kappas)
    assert [point.alpha_c for point in found] == pytest.approx(gardner)
    assert len(percap.theory("pairs", overlap=[-0.5])) == 1
    assert len(percap.capacity("independent", n=[10, 20, 40], extrapolate=True, seed=None)) == 4


def test_the_law_at_finite_size_is_that_of_cover() -> None:
    found = percap.theory("independent", inputs="gaussian", n=20, count=45)
    assert found["p_separable"] == pytest.approx(binom.cdf(19, 44, 0.5))


def test_theory_takes_weights_and_loads() -> None:
    assert percap.theory("independent", weights="binary").alpha_c == pytest.approx(0.8330786)
    below, above = percap.theory("distance", d_in=0.1, d_out=0, alpha=[0.6, 1.5])
    assert below["omega"] == pytest.approx(0.19752396)
    assert above["entropy"] is None and "above the capacity" in above.notes[0]


def test_bad_options_are_refused() -> None:
    with pytest.raises(ValueError, match=r"^d_in is 2"):
        percap.capacity("distance", d_in=2, d_out=0, n=20)
    with pytest.raises(ValueError, match="did you mean kappa"):
        percap.theory("independent", kapa=1)
    with pytest.raises(ValueError, match="independent"):
        percap.theory("unheard-of")
