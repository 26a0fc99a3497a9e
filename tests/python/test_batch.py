import gc
import pickle

import numpy as np
import pytest

import pliant


def test_each_environment_has_the_bits_that_it_has_alone(beam):
    scenes = beam.sweep(T=[5, 10, 15])
    alone = [pliant.run(scene)["state_hash"] for scene in scenes]
    assert [result["state_hash"] for result in pliant.run_batch(scenes)] == alone
    assert [result["state_hash"] for result in pliant.Batch(scenes, threads=3).run()] == alone


def test_commands_and_readings_have_a_row_for_each(beam):
    batch = pliant.Batch([beam] * 3)
    batch.command("cable", "tension", [0, 10, 20])
    batch.command("push", "force", np.zeros((3, 2)))
    batch.set_forces("push", np.zeros((3, 7, 2)))
    batch.set_parameter("T", 4)
    batch.step(4)
    alone = pliant.Simulation(beam)
    alone.command("cable", "tension", 20)
    alone.step(4)
    assert batch.probe("tip").shape == (3, 2) and batch.probe("length").shape == (3,)
    assert batch.probe("tip")[2].tolist() == alone.probe("tip").tolist()
    assert np.array_equal(batch.positions("beam")[2], alone.positions("beam"))
    assert np.array_equal(batch.velocities("beam")[2], batch[-1].velocities("beam"))


def test_some_are_reset_and_the_rest_go_on(beam):
    batch = pliant.Batch([beam] * 4)
    batch.step()
    batch.reset([1])
    batch.reset(np.array([False, False, False, True]))
    batch.reset([])
    assert batch.times.tolist() == [0.002, 0, 0.002, 0]


def test_a_bad_scene_spoils_only_itself(beam):
    bad = pliant.Scene(beam, E=-1)
    results = pliant.run_batch([bad, beam])
    assert [result["status"] for result in results] == ["invalid", "ok"] and "materials" in results[0]["error"]
    batch = pliant.Batch([bad, beam])
    assert batch.ok.tolist() == [False, True] and np.isnan(batch.probe("length")[0])
    with pytest.raises(pliant.InputError, match="materials"):
        batch[0]


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda b: b.command("cable", "tension", [1, np.nan]), r"values\[1\] is NaN"),
        (lambda b: b.command("cable", "tension", [1, 2, 3]), r"values must be .* \(2,\) or \(2, 2\)"),
        (lambda b: b.set_parameter("T", np.ones((2, 2))), "values must be"),
        (lambda b: b.set_forces("push", [np.ones((7, 2))]), "forces must hold 2 arrays"),
        (lambda b: b.set_forces("push", [np.ones((7, 2)), np.ones((6, 2))]), "environment 1: the forces"),
        (lambda b: b.set_targets("clamp", np.ones((2, 7, 3))), r"targets\[0\] must be of shape"),
        (lambda b: b.reset([0, 2]), "no environment 2"),
        (lambda b: b.reset([0.5]), "environments must be"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(beam, mistake, message):
    batch = pliant.Batch([beam] * 2)
    batch.step()
    with pytest.raises(pliant.InputError, match=message):
        mistake(batch)
    assert batch.times.tolist() == [0.002] * 2
    assert {result["state_hash"] for result in batch.run()} == {pliant.run(beam)["state_hash"]}


def test_environments_and_arrays_outlive_their_batch(beam):
    batch = pliant.Batch([beam] * 2)
    simulation, positions = batch[1], batch.positions("beam")
    del batch
    gc.collect()
    assert simulation.run()["state_hash"] == pliant.run(beam)["state_hash"]
    assert np.array_equal(positions[1], simulation.layout["bodies"][0]["nodes"])


def test_a_pickle_goes_on_bit_for_bit(beam):
    batch = pliant.Batch([beam, pliant.Scene(beam, E=-1), beam])
    batch.command("cable", "tension", [1, 2, 3])
    batch.step(3)
    other, one = pickle.loads(pickle.dumps(batch)), pickle.loads(pickle.dumps(batch[2]))
    results = batch.run()
    assert other.run() == results and one.run()["state_hash"] == results[2]["state_hash"]


def test_ctrl_c_keeps_the_results_that_have_ended(beam, ctrl_c):
    endless = pliant.Scene(beam)
    endless.set("duration", 1e6)
    with ctrl_c() as raised:
        pliant.run_batch([beam, endless], threads=2)
    assert raised.value.result[1] is None and raised.value.result[0]["status"] == "ok"
    with ctrl_c():
        pliant.Batch([endless] * 2).step(10**9)
    with ctrl_c() as raised:
        pliant.Batch([endless]).run()
    assert raised.value.result[0]["steps"] > 0
