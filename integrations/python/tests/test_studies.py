"""Plans, sweeps, fits, shards and tables, for every study."""

import copy
import json
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import percap

pytestmark = pytest.mark.usefixtures("folder")

CLOUDS = Path(__file__).parents[3] / "examples/data/clouds.csv"


@dataclass(frozen=True)
class Study:
    run: Callable[..., Any]
    gives: type[percap.Measurement]
    key: str


def threshold(**options: Any) -> Any:  # noqa: ANN401
    made = [
        percap.generate("independent", n=9, count=50, instance=i, o=f"{i}.npy") for i in range(6)
    ]
    return percap.threshold([it.file for it in made], **options)


SIZED = {
    "capacity": Study(
        partial(percap.capacity, "independent", n=9, instances=6), percap.Estimate, "alpha"
    ),
    "volume": Study(
        partial(percap.volume, "independent", n=9, alpha=0.4, instances=6),
        percap.VolumeEstimate,
        "entropy",
    ),
    "transfer": Study(
        partial(percap.transfer, d_in=0.2, alpha=0.5, n=10, instances=6),
        percap.TransferEstimate,
        "measured_d_out_gibbs",
    ),
}
STUDIES = SIZED | {
    "manifolds": Study(
        partial(percap.manifolds, CLOUDS, trials=6), percap.ManifoldEstimate, "alpha"
    ),
    "threshold": Study(threshold, percap.Estimate, "alpha"),
}

every_study = pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
sized_studies = pytest.mark.parametrize("study", SIZED.values(), ids=SIZED)


@every_study
def test_a_dry_run_gives_a_plan(study: Study) -> None:
    plan = study.run(dry_run=True)
    assert isinstance(plan, percap.Plan) and plan.rough_seconds > 0 and plan.instance_bytes > 0
    assert not hasattr(plan, "stderr")


@every_study
def test_only_all_shards_together_are_whole(study: Study) -> None:
    whole = study.run()
    shards = [study.run(shard=f"{k}/2", out=f"shard-{k}") for k in range(2)]
    merged = percap.merge(Path().glob("shard-*"))
    assert type(merged) is type(whole) is study.gives
    assert getattr(merged, study.key) == getattr(whole, study.key)
    with pytest.raises(ValueError, match=r"shard 1/2 is missing.* partial "):
        percap.merge("shard-0")
    results = [whole, merged, percap.merge("shard-0", "shard-1", partial=True)]
    results += [*shards, percap.merge("shard-0", partial=True)]
    assert [it.partial for it in results] == [False] * 3 + [True] * 3
    assert pd.DataFrame(results)["partial"].tolist() == [False] * 3 + [True] * 3


@sized_studies
def test_a_fit_follows_its_sizes(study: Study) -> None:
    found = study.run(n=[10, 15, 20], extrapolate=True, out="run")
    assert [it.extrapolated for it in found] == [False, False, False, True]
    assert [it["n"] for it in found] == [10, 15, 20, None]
    assert all(type(it) is study.gives for it in found)
    limit = getattr(found[-1], study.key)
    assert np.isfinite(limit) and pd.DataFrame(found)[study.key].iloc[-1] == limit
    assert getattr(percap.merge("run", extrapolate=True)[-1], study.key) == limit


@sized_studies
def test_a_fit_to_a_shard_is_partial(study: Study) -> None:
    found = study.run(n=[10, 15, 20], shard="0/2", out="run")
    found += percap.merge("run", partial=True, extrapolate=True)
    assert found[-1].extrapolated and all(it.partial for it in found)


def test_a_merge_that_lacks_points_says_so(folder: Path) -> None:
    percap.capacity("independent", n=[10, 20], instances=4, out="run")
    records = folder / "run/instances.csv"
    header, *lines = records.read_text().splitlines(keepends=True)
    records.write_text("".join([header, *(line for line in lines if line.startswith("0,"))]))
    found = percap.merge("run", partial=True)
    assert found.partial and "no estimate yet from point 2 on" in found.notes[-1]
    records.write_text(header)
    with pytest.raises(percap.UndecidedError, match="no estimate yet"):
        percap.merge("run", partial=True)


@sized_studies
def test_a_sweep_is_a_table(study: Study) -> None:
    found = study.run(inputs=["binary", "gaussian"], seed=range(1, 3))
    frame = pd.DataFrame(found)
    assert sorted(zip(frame["inputs"], frame["seed"], strict=True)) == [
        (inputs, seed) for inputs in ("binary", "gaussian") for seed in (1, 2)
    ]
    assert frame[study.key].tolist() == [getattr(it, study.key) for it in found]
    assert list(frame).index("inputs") < list(frame).index(study.key)
    cells = frame.drop(columns="notes").to_numpy().ravel()
    assert not any(isinstance(cell, list | dict) for cell in cells)


def test_a_span_is_two_columns() -> None:
    found = percap.capacity("independent", n=[10, 20], instances=8)
    frame = pd.DataFrame(found)
    assert list(zip(frame["ci95_low"], frame["ci95_high"], strict=True)) == [
        it.ci95 for it in found
    ]
    bounded = percap.volume("independent", n=10, alpha=3, beta=1000, instances=1)
    assert [bounded["errors_bounds_low"], bounded["errors_bounds_high"]] == bounded["errors_bounds"]
    assert np.isnan(bounded.errors)


def test_a_result_holds_all_of_its_json() -> None:
    found = percap.capacity("independent", n=10, instances=4)
    assert found.values["ci95"] == found["ci95"] == found.get("ci95") == list(found.ci95)
    assert json.loads(json.dumps(found.values))["brackets"] == found.brackets.tolist()
    assert "brackets" in found and "absent" not in found and found.get("absent", 5) == 5
    assert list(found.values()) == [found[key] for key in found]
    assert found.n == 10 and pd.json_normalize([found])["alpha"][0] == found.alpha
    for other in pickle.loads(pickle.dumps(found)), copy.deepcopy(found):
        assert type(other) is percap.Estimate and other == found and other.values == found.values
    with pytest.raises(KeyError, match="absent"):
        found["absent"]
    with pytest.raises(AttributeError, match="cannot be changed"):
        found.alpha = 2
