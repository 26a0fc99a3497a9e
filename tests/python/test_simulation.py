import copy
import gc
import pickle
import threading

import numpy as np
import pytest

import pliant


def test_commands_and_readings(beam):
    simulation = pliant.Simulation(beam)
    simulation.command("cable", "tension", 30)
    simulation.command("push", "force", (0, 0.5))
    simulation.step(5)
    assert simulation.time == pytest.approx(0.01) and simulation.statistics["steps"] == 5
    assert simulation.command_value("cable", "tension") == 30
    assert simulation.command_value("push", "force").tolist() == [0, 0.5]
    body = simulation.layout["bodies"][0]
    tip = simulation.layout["actuators"][2]["nodes"]
    moved = simulation.positions("beam") - body["nodes"]
    assert moved[tip, 1].min() < simulation.probe("tip")[1] < moved[tip, 1].max()
    assert simulation.probe("tip")[1] > 0 and simulation.probe("length") < 0.016
    assert simulation.field("beam", "stress").shape == (len(body["triangles"]),)
    assert simulation.velocities("beam").shape == simulation.contact_forces("beam").shape == body["nodes"].shape

    simulation.release("cable")
    simulation.set_parameter("T", 7)
    simulation.set_targets("clamp", body["nodes"][simulation.layout["actuators"][0]["nodes"]] + [0, 1e-4])
    simulation.set_forces("push", np.zeros((7, 2), np.float32))
    simulation.step()
    assert simulation.command_value("cable", "tension") == 7
    assert (simulation.positions("beam") - body["nodes"])[0] == pytest.approx([0, 1e-4])


def test_a_rigid_block_is_posed_and_a_collider_moved():
    simulation = pliant.Simulation(
        {
            "pliant": 2,
            "integrator": "euler",
            "bodies": [{"name": "block", "kind": "rigid", "pixels": {"grid": [2, 2], "size": [0.01, 0.01]}}],
            "colliders": [{"name": "peg", "shape": "disc", "radius": 0.01, "center": [1, 0]}],
        }
    )
    simulation.set_pose("block", translation=[0.1, 0], angle=0.3, velocity=(1, 0))
    simulation.set_gravity([0, -10])
    simulation.move_collider("peg", [1, 0.001])
    simulation.step()
    state = simulation.rigid_state("block")
    assert state["position"] == pytest.approx([0.102, -4e-5]) and state["angle"] == pytest.approx(0.3)
    assert state["deformation"][1, 0] == pytest.approx(np.sin(0.3))
    assert simulation.collider_position("peg") == pytest.approx([1, 0.001])


def test_a_trace_has_a_row_for_each_step(beam):
    trace = pliant.Simulation(beam).trace()
    assert trace["t"] == pytest.approx(0.002 * np.arange(1, 11))
    assert trace["tip"][-1].tolist() == pliant.run(beam)["probes"]["tip"]
    assert trace["length"].shape == (10,)


def test_a_trace_and_a_result_have_the_states():
    finger = pliant.Simulation("pi_finger")
    start = finger.probe("tip")[1]
    trace = finger.trace(5)
    goal = next(each["value"] for each in finger.layout["parameters"] if each["name"] == "goal")
    errors = goal - np.append(start, trace["tip"][:-1, 1])
    assert list(trace) == ["t", "tip", "tension", "integral"]
    assert trace["integral"] == pytest.approx(finger.layout["dt"] * np.cumsum(errors))
    assert finger.signal("cable.tension") == finger.command_value("cable", "tension")
    assert [each["unit"] for each in finger.layout["signals"]] == ["m s", "N/m"]
    assert finger.run()["states"] == finger.states() == {"integral": finger.signal("integral")}


def test_a_snapshot_and_a_reset_replay_bit_for_bit(beam):
    simulation = pliant.Simulation(beam)
    simulation.step(3)
    snapshot = simulation.snapshot()
    end = simulation.run()["state_hash"]
    simulation.restore(snapshot)
    assert simulation.run()["state_hash"] == end
    simulation.reset()
    assert simulation.time == 0 and simulation.run()["state_hash"] == end


@pytest.mark.parametrize("name", ["pinch_and_lift", "four_drives", "pi_finger"])
def test_a_pickle_goes_on_bit_for_bit(name):
    simulation = pliant.Simulation(name)
    simulation.set_gravity([0.1, -9])
    simulation.step(simulation.layout["steps"] // 2)
    copies = [pickle.loads(pickle.dumps(simulation)), copy.deepcopy(simulation)]
    end = simulation.run()
    for other in copies:
        assert {**other.run(), "solve_seconds": 0} == {**end, "solve_seconds": 0}


def test_a_pickle_of_another_version_is_refused(beam):
    saved = pickle.dumps(pliant.Simulation(beam))
    version = pliant.__version__.encode()
    with pytest.raises(pliant.InputError, match="another version"):
        pickle.loads(saved.replace(version + b" ", b"9" * len(version) + b" "))


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda s: s.command("cable", "tension", np.nan), "value must be finite, but it is NaN"),
        (lambda s: s.command("cable", "tension", [1, 2, 3]), r"value must be one number or \[x, y\].*\(3,\)"),
        (lambda s: s.command("cable", "tension", None), "value must be real numbers"),
        (lambda s: s.command("cable", "tension", 1j), "value must be real numbers"),
        (lambda s: s.command("cable", "tension", "3"), "value must be real numbers"),
        (lambda s: s.command("cabel", "tension", 1), 'Did you mean "cable"'),
        (lambda s: s.set_forces("push", np.zeros((7, 3))), r"forces must be of shape \(n, 2\), but is of shape \(7, 3"),
        (lambda s: s.set_forces("push", np.zeros((6, 2))), "forces .* need 7 rows"),
        (lambda s: s.set_forces("push", [[0, 0], [1]]), "forces"),
        (lambda s: s.set_targets("clamp", [[0, 0]] * 6 + [[0, np.inf]]), r"targets\[6, 1\] is infinite"),
        (lambda s: s.set_nodes("beam", s.positions("beam") + 1, [[np.nan, 0]]), "velocities must be finite"),
        (lambda s: s.set_pose("beam", translation=1), r"translation must be of shape \(2,\), but is one number"),
        (lambda s: s.set_gravity([0, np.nan]), r"gravity\[1\] is NaN"),
        (lambda s: s.field("beam", "stres"), 'field must be .* Did you mean "stress"'),
        (lambda s: s.step(-1), "count must not be negative"),
    ],
)
@pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged")
def test_a_bad_argument_is_named_and_changes_nothing(beam, mistake, message):
    simulation = pliant.Simulation(beam)
    simulation.step(2)
    with pytest.raises(pliant.InputError, match=message):
        mistake(simulation)
    assert simulation.run()["state_hash"] == pliant.run(beam)["state_hash"]


def test_any_memory_layout_reads_alike(beam):
    forces = np.arange(14.0).reshape(7, 2) / 8
    hashes = set()
    for given in forces, np.asfortranarray(forces), forces[::-1].copy()[::-1], forces.astype(">f4"), forces.tolist():
        simulation = pliant.Simulation(beam)
        simulation.set_forces("push", given)
        hashes.add(simulation.run()["state_hash"])
    assert len(hashes) == 1


def test_arrays_own_their_memory(beam):
    simulation = pliant.Simulation(beam)
    positions, nodes = simulation.positions("beam"), simulation.layout["bodies"][0]["nodes"]
    assert positions.flags.owndata and nodes.flags.owndata
    simulation.run()
    del simulation
    gc.collect()
    assert np.array_equal(positions, nodes)


def test_a_failed_solve_keeps_what_came_before():
    with pytest.raises(pliant.SolveError, match="inflates without bound") as raised:
        pliant.run("ring", P="5 MPa")
    assert raised.value.result["time"] < 1 and "state_hash" in raised.value.result


def test_warnings_are_pythons(beam):
    beam.set("bodies[0].mu", 0.5)
    beam.set("contact.bodies", "off")
    with pytest.warns(pliant.SceneWarning, match="mu"):
        pliant.Simulation(beam)


@pytest.mark.parametrize(
    "long_call, steps_in",
    [
        (lambda s: s.run(), lambda result: result["steps"]),
        (lambda s: s.trace(), lambda result: len(result["tip"])),
        (lambda s: s.step(10**9), None),
    ],
)
def test_ctrl_c_keeps_the_steps_so_far(beam, ctrl_c, long_call, steps_in):
    beam.set("duration", 1e6)
    simulation = pliant.Simulation(beam)
    with ctrl_c() as raised:
        long_call(simulation)
    steps = simulation.statistics["steps"]
    assert steps_in is None or steps_in(raised.value.result) == steps
    simulation.step()
    assert simulation.statistics["steps"] == steps + 1 > 1


def test_python_runs_while_it_steps_but_not_on_that_simulation(beam):
    beam.set("duration", 1e6)
    simulation = pliant.Simulation(beam)

    def read_it(done, total):
        if done > 0:
            simulation.positions("beam")

    with pytest.raises(pliant.Error, match="another thread"):
        simulation.run(progress=read_it)


def test_step_releases_the_interpreter(beam):
    simulation, refusals, finished = pliant.Simulation(beam), [], threading.Event()

    def look():
        while not refusals and not finished.is_set():
            try:
                simulation.time
            except pliant.Error as error:
                refusals.append(error)

    onlooker = threading.Thread(target=look)
    onlooker.start()
    for _ in range(10_000):
        if not refusals:
            simulation.step()
    finished.set()
    onlooker.join()
    assert refusals


def test_progress_is_a_bar_or_a_function(beam, capsys):
    reports = []
    pliant.Simulation(beam).run(progress=lambda *report: reports.append(report))
    pliant.Simulation(beam).run()
    assert reports[-1] == (10, 10) and capsys.readouterr().err == ""
    pliant.Simulation(beam).run(progress=True)
    assert "10/10" in capsys.readouterr().err


def test_the_layout_is_a_copy(beam):
    simulation = pliant.Simulation(beam)
    layout = simulation.layout
    layout["steps"] = 1
    layout["bodies"][0]["nodes"][:] = 0
    assert np.array_equal(simulation.layout["bodies"][0]["nodes"], simulation.positions("beam"))
    assert len(simulation.trace()["t"]) == 10


def test_threads_do_not_change_the_result():
    scene = pliant.Scene.parse(
        """{"pliant": 2, "duration": "2 ms", "dt": "1 ms",
            "bodies": [{"name": "block", "omega": 5, "pixels": {"grid": [80, 80], "size": [0.02, 0.02]}}]}"""
    )
    one, every = pliant.Simulation(scene), pliant.Simulation(scene)
    one.set_threads(1)
    assert one.run()["state_hash"] == every.run()["state_hash"]
    with pytest.raises(pliant.InputError, match="threads"):
        one.set_threads(-1)


def test_a_pickle_keeps_the_limit_on_threads(beam, monkeypatch):
    simulation, limits = pliant.Simulation(beam), []
    simulation.set_threads(3)
    monkeypatch.setattr(pliant.Simulation, "_set_threads", lambda self, count: limits.append(count))
    pickle.loads(pickle.dumps(simulation))
    assert limits == [3]


@pytest.mark.parametrize("kind", [pliant.Simulation, pliant.Rollout, pliant.Batch])
def test_one_whose_constructor_raised_can_be_shown(kind):
    unbuilt = kind.__new__(kind)
    with pytest.raises((pliant.InputError, TypeError)):
        unbuilt.__init__({"pliant": 2, "dt": -1})
    assert repr(unbuilt) == f"<pliant.{kind.__name__} that did not start>"
