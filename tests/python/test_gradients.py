import time

import numpy as np
import pytest

import pliant


@pytest.fixture
def tight(beam):
    beam.set("solver.tolerance", 1e-9)
    return beam


def test_a_gradient_matches_a_difference(tight):
    gradient = pliant.gradient(tight, "tip.y", T=30)
    low, high = (pliant.run(tight, T=30 + change)["probes"]["tip"][1] for change in (-1e-3, 1e-3))
    assert gradient["parameters"]["T"] == pytest.approx((high - low) / 2e-3, rel=1e-5)
    assert gradient["fill"]["beam"].shape == (288,)
    assert gradient["E_scale"]["beam"].sum() == pytest.approx(1e6 * gradient["parameters"]["E"], rel=1e-6)


def test_commands_and_losses_of_ones_own(tight):
    rollout = pliant.Rollout(tight)
    mean = pliant.Objective(rollout, "mean(tip.y)")
    for step in range(4):
        rollout.command("cable", "tension", 5.0 * (step + 1))
        rollout.set_forces("push", np.zeros((7, 2)))
        rollout.step()
        mean.observe()
    gradient = rollout.gradient("mean(tip.y)")
    seeded = rollout.pull_back(probes={"tip": {step: [0, 0.25] for step in range(1, 5)}})
    assert gradient["value"] == pytest.approx(mean.value)
    assert gradient["commands"]["push"]["forces"].shape == (4, 7, 2)
    assert seeded["commands"]["cable"]["tension"] == pytest.approx(gradient["commands"]["cable"]["tension"])
    with pytest.raises(pliant.InputError, match=r'positions\["beam"\]\[4\] must be finite'):
        rollout.pull_back(positions={"beam": {4: np.full((175, 2), np.nan)}})


def test_batches_of_scores_and_gradients(beam):
    scenes = beam.sweep(T=[10, 20])
    alone = pliant.gradient(scenes[1], "tip.y")
    assert pliant.score_batch(scenes, "tip.y")[1]["value"] == alone["value"]
    assert pliant.gradient_batch(scenes, "tip.y")[1]["gradient"]["parameters"] == alone["parameters"]


@pytest.mark.parametrize("method", ["auto", "mma", "cmaes", "genetic"])
def test_a_search_finds_the_tension_that_reaches_a_height(beam, method):
    goal = pliant.run(beam, T=33)["probes"]["tip"][1]
    seen = []
    best = pliant.optimize(
        beam, "T", minimize=f"(tip.y / {goal} - 1)^2", method=method, evaluations=100, callback=seen.append
    )
    assert best["variables"] == pytest.approx([33], rel=0.03)
    assert best["value"] < best["start_value"] and seen[-1]["value"] == best["value"]
    assert pliant.run(best["scene"])["probes"]["tip"][1] == pytest.approx(goal, rel=0.03)


def test_a_function_makes_the_designs_and_may_refuse_some(beam):
    def design(values):
        if values[0] > 40:
            raise pliant.InputError("the cable would snap")
        return pliant.Scene(beam, T=values[0]).to_dict()

    best = pliant.optimize(design, {"pull": (0, 60, 20)}, maximize="tip.y", evaluations=60)
    assert 35 < best["variables"][0] <= 40 and best["first_failure"] == "the cable would snap"
    with pytest.raises(ZeroDivisionError):
        pliant.optimize(lambda values: 1 / 0, {"pull": (0, 60)}, maximize="tip.y")


def test_a_fill_beats_the_uniform_one(beam):
    beam.set("integrator", "static")
    best = pliant.optimize_fill(beam, "beam", minimize="tip.y^2", volume=0.5, evaluations=12)
    assert best["value"] < 0.7 * best["start_value"] and best["variables"].mean() < 0.51


def test_ctrl_c_keeps_the_best_so_far_and_the_history_resumes(beam, ctrl_c, tmp_path):
    search = {"maximize": "sin(1e5 * tip.y)", "method": "genetic", "population": 8, "history": tmp_path / "h.csv"}
    generations = []

    def dawdle(standing):
        generations.append(standing)
        time.sleep(0.2)

    with ctrl_c(lambda: len(generations) > 1) as raised:
        pliant.optimize(beam, ["T", "E"], evaluations=10**6, callback=dawdle, **search)
    stopped = raised.value.result
    assert stopped["ending"] == "cancelled"
    again = pliant.optimize(beam, ["T", "E"], evaluations=stopped["evaluations"], existing="resume", **search)
    assert again["value"] == stopped["value"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"vary": "T"}, "one objective"),
        ({"vary": "T", "maximize": "top"}, "top"),
        ({"vary": {"T": 3}, "maximize": "length"}, r"vary\['T'\]"),
        ({"vary": "T", "maximize": "length", "method": "cma"}, 'method must be .*"cmaes"'),
    ],
)
def test_a_mistake_in_a_search_is_named(beam, arguments, message):
    with pytest.raises(pliant.InputError, match=message):
        pliant.optimize(beam, **arguments)
