"""Every call that runs a scene gives its warnings."""

import pickle
import warnings

import pytest

import pliant


def extra(name):
    pytest.importorskip({"gym": "gymnasium"}.get(name, name))
    return pytest.importorskip(f"pliant.{name}")


WHOLE_RUNS = {
    "run": pliant.run,
    "trace": lambda scene: pliant.Simulation(scene).trace(),
    "gradient": lambda scene: pliant.gradient(scene, "tip.y"),
    "Batch": lambda scene: pliant.Batch([scene] * 2).run(),
    "run_batch": lambda scene: pliant.run_batch(scene.sweep(T=[10, 20])),
    "score_batch": lambda scene: pliant.score_batch([scene] * 2, "tip.y"),
    "gradient_batch": lambda scene: pliant.gradient_batch([scene] * 2, "tip.y"),
    "optimize": lambda scene: pliant.optimize(scene, "T", maximize="tip.y", evaluations=2),
    "a function": lambda scene: pliant.optimize(lambda _: scene, {"a": (0, 1)}, maximize="tip.y", evaluations=2),
    "optimize_fill": lambda scene: pliant.optimize_fill(scene, "beam", maximize="tip.y", evaluations=2),
    "draw": pliant.draw,
    "animate": lambda scene: pliant.animate(scene, frames=2),
    "torch": lambda scene: extra("torch").rollout(scene),
}
CALLS = {
    **WHOLE_RUNS,
    "Env": lambda scene: extra("gym").Env(scene, reward="0"),
    "VectorEnv": lambda scene: extra("gym").VectorEnv(scene, 3, reward="0"),
}


def given_by(call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    return [str(each.message) for each in caught if each.category is pliant.SceneWarning]


@pytest.fixture
def doubtful(beam):
    beam.set("bodies[0].mu", 0.5)
    beam.set("contact.bodies", "off")
    return beam


@pytest.mark.parametrize("name", CALLS)
def test_a_scenes_warning_is_given_once(doubtful, name):
    assert sum("bodies[0].mu: has no effect" in each for each in given_by(lambda: CALLS[name](doubtful))) == 1


@pytest.mark.parametrize("name", WHOLE_RUNS)
def test_unconverged_steps_are_told(beam, name):
    beam.set("solver", {"max_iterations": 1, "tolerance": 1e-10})
    assert sum("ran out of iterations" in each for each in given_by(lambda: WHOLE_RUNS[name](beam))) == 1


def test_a_batch_says_which_scenes_are_meant(doubtful):
    plain = pliant.Scene(doubtful)
    plain.set("contact.bodies", "ipc")
    with pytest.warns(pliant.SceneWarning, match=r"scene 1 and 1 more: bodies\[0\].mu") as caught:
        results = pliant.run_batch([plain, doubtful, doubtful])
    assert caught[0].filename == __file__
    assert [each["warnings"] for each in results] == [each.layout()["warnings"] for each in (plain, doubtful, doubtful)]


def test_the_warnings_of_a_file_travel_with_a_scene(tmp_path):
    (tmp_path / "mask.csv").write_text("1,1\n1,1\n")
    pixels = {"image": tmp_path / "mask.csv", "size": [40, 40]}
    scene = pliant.Scene({"pliant": 2, "bodies": [{"name": "block", "pixels": pixels}]})
    assert "millimetres" in pickle.loads(pickle.dumps(scene)).layout()["warnings"][0]


def test_a_search_that_stalls_says_so(beam):
    with pytest.warns(pliant.SceneWarning, match="may be no optimum"):
        result = pliant.optimize(beam, "T", minimize="T - 2 * floor(1000 * T) / 1000")
    assert result["ending"] == "stalled"
