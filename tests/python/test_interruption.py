"""Ctrl-C acts within a step, and leaves no trace."""

import os
import signal
import threading
from pathlib import Path

import pytest

import pliant

STUCK = Path(__file__).resolve().parents[1] / "core/simulation/endless_step.json"


@pytest.mark.parametrize("kind", [pliant.Simulation, pliant.Rollout])
@pytest.mark.parametrize("call", ["step", "run", "trace"])
def test_a_simulation_is_left_at_its_last_whole_step(ctrl_c, kind, call):
    simulation = kind(STUCK)
    before = simulation.state_hash, simulation.statistics
    with ctrl_c() as raised:
        getattr(simulation, call)()
    assert (simulation.state_hash, simulation.statistics) == before
    if call == "trace":
        assert len(raised.value.result["t"]) == 0


@pytest.mark.parametrize(
    "call",
    [
        lambda: pliant.Batch([STUCK] * 3).step(),
        lambda: pliant.Batch([STUCK] * 3).run(),
        lambda: pliant.run_batch([STUCK] * 3),
        lambda: pliant.score_batch([STUCK] * 3, "a"),
        lambda: pliant.gradient_batch([STUCK] * 3, "a"),
        lambda: pliant.gradient(STUCK, "a"),
        lambda: pliant.optimize(STUCK, {"k": (0, 2)}, minimize="a"),
        lambda: pliant.optimize(STUCK, {"k": (0, 2)}, minimize="a", method="cmaes"),
        lambda: pliant.animate(STUCK),
    ],
)
def test_it_ends_every_long_call(ctrl_c, call):
    with ctrl_c():
        call()
    assert [thread for thread in threading.enumerate() if thread.name == "pliant"] == []


def test_it_stops_meshing(ctrl_c):
    scene = pliant.Scene(STUCK)
    scene.set("bodies[0].shape.element_size", 1.6e-5)
    made = []
    with ctrl_c():
        made.append(pliant.Simulation(scene))
    assert not made


def test_a_handler_that_raises_nothing_changes_no_bit(beam):
    calm = pliant.Simulation(beam)
    calm.step(2000)
    simulation, batch = pliant.Simulation(beam), pliant.Batch([beam] * 3)
    heard, ended = [], threading.Event()

    def pester():
        while not ended.wait(0.02):
            os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    sender = threading.Thread(target=pester)
    sender.start()
    try:
        while not heard:
            simulation.reset()
            batch.reset()
            simulation.step(2000)
            batch.step(2000)
    finally:
        ended.set()
        sender.join()
        signal.signal(signal.SIGINT, before)
    assert {each.state_hash for each in [simulation, *batch]} == {calm.state_hash}
