import runpy

import pytest
from conftest import ROOT

import pliant

torch = pytest.importorskip("torch")
rollout = pytest.importorskip("pliant.torch").rollout
pytestmark = pytest.mark.filterwarnings("ignore::pliant.SceneWarning")


@pytest.fixture
def scene():
    """A block that a cable bends and a moving ground drags, with friction."""
    return {
        "pliant": 2,
        "gravity": [0, -9.81],
        "solver": {"tolerance": 1e-11},
        "contact": {"epsv": 0.01},
        "parameters": {"E": 1e4, "mu": 0.5, "n": 3},
        "materials": {"gel": {"E": "E"}},
        "colliders": [{"name": "ground", "shape": "ground", "mu": "mu"}],
        "bodies": [
            {"name": "b", "material": "gel", "pixels": {"grid": ["n", 2], "size": [0.03, 0.02], "center": [0, 0.011]}}
        ],
        "actuators": [
            {
                "name": "cable",
                "type": "tendon",
                "body": "b",
                "through": [[-0.015, 0.021], [0.015, 0.021]],
                "tension": 0,
            },
            {"name": "push", "type": "force", "body": "b", "nodes": {"side": "right"}, "force": [0, 0]},
        ],
        "probes": [
            {"name": "tip", "type": "displacement", "body": "b", "nodes": {"side": "right"}},
            {"name": "length", "type": "length", "actuator": "cable"},
        ],
    }


def variable(values):
    return torch.tensor(values, dtype=torch.float64, requires_grad=True)


def test_gradcheck(scene):
    def in_millimetres(stiffness, mu, fill, tension, forces):
        run = rollout(
            scene,
            parameters={"E": 1e4 * stiffness, "mu": mu},
            fill={"b": fill},
            commands={"cable": {"tension": tension}, "push": {"forces": forces}},
            positions=["b"],
        )
        return 1e3 * run.probes["tip"], 1e3 * run.probes["length"], 1e3 * run.positions["b"][-1]

    fill, forces = [0.5 + 0.03 * i for i in range(12)], [[[1.0, -0.5]] * 3] * 4
    inputs = variable(1.0), variable(0.5), variable(fill), variable([2.0, 4, 3, 5]), variable(forces)
    assert torch.autograd.gradcheck(in_millimetres, inputs)


def test_it_is_the_run_that_a_simulation_takes(beam):
    tension = torch.tensor(20.0, requires_grad=True)
    tip = rollout(beam, parameters={"T": tension}).probes["tip"]
    tip[-1, 1].backward()
    assert tip[-1].tolist() == pliant.run(beam)["probes"]["tip"]
    assert tension.grad.item() == pytest.approx(pliant.gradient(beam, "tip.y")["parameters"]["T"])
    assert tension.grad.dtype == torch.float32


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"commands": {"cable": {"tension": [1, float("nan")]}}}, r"commands\['cable'\]\['tension'\]\[1\] is NaN"),
        ({"commands": {"cable": {"tension": [1, 2]}}, "steps": 3}, r"\['tension'\] must be of shape \(3,\)"),
        ({"commands": {"push": {"force": [1, 2]}}}, r"commands\['push'\]\['force'\]: .* is a vector"),
        ({"parameters": {"E": [1, 2]}}, r"parameters\['E'\] must be one number"),
        ({"fill": {"c": [1]}}, "no such body"),
    ],
)
def test_a_bad_argument_is_named(scene, arguments, message):
    with pytest.raises(pliant.InputError, match=message):
        rollout(scene, **arguments)


def test_a_parameter_with_no_derivative_says_why(scene):
    run = rollout(scene, parameters={"n": variable(3.0)}, steps=1)
    with pytest.raises(pliant.InputError, match="whole number"):
        run.probes["length"].sum().backward()


def test_the_example_network_learns_to_crawl():
    train = runpy.run_path(str(ROOT / "examples/python/train_crawler.py"))["train"]
    distances, _ = train(rounds=6)
    assert distances[-1] > abs(distances[0]) + 2e-4


def test_a_list_of_tensors_keeps_its_gradient(beam):
    pull = torch.tensor(10.0, dtype=torch.float64, requires_grad=True)
    slopes = [
        torch.autograd.grad(rollout(beam, commands={"cable": {"tension": rows}}).probes["tip"][-1, 1], pull)[0]
        for rows in ([pull, 2 * pull], torch.stack([pull, 2 * pull]))
    ]
    assert slopes[0] == slopes[1] > 0
