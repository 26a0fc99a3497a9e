"""From an agent's actions, each from -1 to 1, to the commands of actuators."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._batch import Batch
from ._core import InputError
from ._simulation import Simulation, quiet_simulation
from .results import Array

# The neutral value of a spring's length or a syringe's area is its initial one, which these probes read.
_AS_BUILT = {"length": "length", "area": "chamber_area"}


class Controls:
    def __init__(self, simulation: Simulation, ranges: Mapping[str, ArrayLike] | None) -> None:
        """A range is (low, high), where each is a number or [x, y]. A component whose two are equal is held there."""
        commands = {
            f"{each['name']}.{key}": (each["name"], key)
            for each in simulation.layout["actuators"]
            for key in each["commands"]
        }
        given = _ranges_in_run(simulation, commands) if ranges is None else ranges
        self.ranges: dict[str, Array] = {}
        self._commands = []
        for name, ends in given.items():
            if name not in commands:
                raise InputError(f"actions: the scene has no command {name!r}. It has {', '.join(commands) or 'none'}.")
            shape = np.shape(simulation.command_value(*commands[name]))
            self.ranges[name] = _core.numbers(ends, f"actions[{name!r}]", (2, *shape))
            self._commands.append(commands[name])
        # Checks both ends of each range now, so that an actuator does not refuse one in mid-episode.
        trial = quiet_simulation(simulation.scene)
        for command, both in zip(self._commands, self.ranges.values()):
            for end in both:
                trial.command(*command, end)

    def __len__(self) -> int:
        return sum(int(np.sum(low != high)) for low, high in self.ranges.values())

    def apply(self, batch: Batch, actions: Array) -> None:
        columns = iter((np.clip(actions, -1, 1).T + 1) / 2)
        for command, (low, high) in zip(self._commands, self.ranges.values()):
            shares = [next(columns) if is_free else np.zeros(len(batch)) for is_free in np.atleast_1d(low != high)]
            batch.command(*command, low + (high - low) * (np.column_stack(shares) if low.ndim else shares[0]))


def _ranges_in_run(simulation: Simulation, commands: dict[str, tuple[str, str]]) -> dict[str, Array]:
    """From the neutral value to the extremes of the scene's own signals, for the commands that it uses."""
    scene = simulation.scene
    for index, (actuator, key) in enumerate(commands.values()):
        if key in _AS_BUILT:
            scene.add("probes", name=f"_as_built_{index}", type=_AS_BUILT[key], actuator=actuator)
    run = quiet_simulation(scene)
    ranges = {}
    for index, (name, (actuator, key)) in enumerate(commands.items()):
        idle = run.probe(f"_as_built_{index}") if key in _AS_BUILT else float(key in ("stretch", "transverse"))
        ranges[name] = np.full((2, *np.shape(run.command_value(actuator, key))), idle)
    with contextlib.suppress(_core.Error):
        for _ in range(run.layout["steps"]):
            run.step()
            for name, command in commands.items():
                value = run.command_value(*command)
                ranges[name][:] = np.minimum(ranges[name][0], value), np.maximum(ranges[name][1], value)
    return {name: ends for name, ends in ranges.items() if not np.allclose(ends[0], ends[1], rtol=1e-9, atol=0)}
