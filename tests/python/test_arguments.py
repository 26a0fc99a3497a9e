"""An argument of the wrong type is named in a sentence."""

import numpy as np
import pytest

import pliant

GOAL = {"minimize": "tip.y"}


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda s: s.set(None, 1), "path must be a string, but is None"),
        (lambda s: s.save(3), "path must be a path"),
        (lambda s: pliant.Scene.parse({}), "text must be a string or bytes"),
        (lambda s: pliant.Simulation(s).trace(2.5), "steps must be a whole number"),
        (lambda s: pliant.Simulation(s).run(progress="yes"), "progress must be True, False or a function"),
        (lambda s: pliant.Batch([s], threads=10**30), "threads must be a whole number"),
        (lambda s: pliant.run_batch([s], cluster="tcp://scheduler"), "cluster must be a Dask Client"),
        (lambda s: pliant.score_batch([s], None), "objective must be a string"),
        (lambda s: pliant.Rollout(s, memory=-1), "memory must be"),
        (lambda s: pliant.Rollout(s).pull_back(probes={"tip": [0, 1]}), r"probes\['tip'\] must be a dict"),
        (lambda s: pliant.optimize(s, [1], **GOAL), "vary must be a string or a list of strings"),
        (lambda s: pliant.optimize(s, "T", evaluations=1e3, **GOAL), "evaluations must be a whole number"),
        (lambda s: pliant.optimize(s, "T", seed=-1, **GOAL), "seed must be"),
        (lambda s: pliant.optimize(s, "T", callback=[], **GOAL), "callback must be a function"),
        (lambda s: pliant.optimize_fill(s, "beam", volume=None, **GOAL), "volume must be"),
        (lambda s: pliant.draw(s, title=1), "title must be a string"),
        (lambda s: pliant.draw(s, width=np.nan), "width must be a number from 60 to 10,000"),
        (lambda s: pliant.Recording(s), "simulation must be a Simulation"),
    ],
)
def test_it_is_named(beam, mistake, message):
    with pytest.raises(pliant.InputError, match=message):
        mistake(beam)


def test_numpys_own_numbers_are_taken(beam):
    assert pliant.Simulation(beam, T=np.float32(2)).trace(np.int64(3))["tip"].shape == (3, 2)
    assert pliant.Simulation(beam).trace(0)["tip"].shape == (0, 2)
    assert pliant.run_batch([beam], threads=np.int32(1), progress=np.False_)[0]["status"] == "ok"


def test_a_slip_in_an_objective_is_found_before_the_run(beam):
    beam.set("duration", 1e6)
    with pytest.raises(pliant.InputError, match="tpi"):
        pliant.gradient(beam, "tpi.y")


def test_a_warning_points_to_the_callers_line(beam):
    beam.set("bodies[0].pixels.grid", [24, 1])
    beam.set("bodies[0].order", 1)
    with pytest.warns(pliant.SceneWarning) as warned:
        pliant.run(beam)
    assert warned[0].filename == __file__
