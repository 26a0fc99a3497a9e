"""One environment of a Model: a scene that may still change, and the simulation of it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from operator import methodcaller
from typing import Any

from .. import _core
from .._scene import Scene
from .._simulation import Simulation, quiet_simulation
from ..results import Layout
from ._mesh import Entry

Command = Callable[[Simulation], object]


class Environment:
    """A scene cannot change under a simulation, so a change makes a new one, which inherits the state."""

    def __init__(self) -> None:
        self.parts: dict[str, Any] = {"materials": {}, "bodies": [], "actuators": [], "probes": []}
        self.settings: Entry = {}
        self.commands: dict[str, Command] = {}  # the latest of each kind
        self.launches: dict[str, Entry] = {}  # by body: its motion at the start
        self.has_moved = False
        self.in_batch = False
        # For the adjoint: the commands of each step since the start. None if they cannot be replayed.
        self.history: list[tuple[Command, ...]] | None = None
        self.iterations, self.converged = 0, True  # of the last step
        self._totals = 0, 0
        self._simulation: Simulation | None = None
        self._is_current = False
        self._layout: Layout | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy of its simulation is in no batch."""
        return {**vars(self), "in_batch": False}

    def scene(self) -> Scene:
        bodies = [{**body, **self.launches.get(body["name"], {})} for body in self.parts["bodies"]]
        return Scene.parse(json.dumps({"pliant": 2, **self.settings, **self.parts, "bodies": bodies}))

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = self.scene().layout()
        return self._layout

    @property
    def simulation(self) -> Simulation:
        if self._simulation is None or not self._is_current:
            return self.adopt(quiet_simulation(self.scene()))
        return self._simulation

    def invalidate(self) -> None:
        self._is_current = self.in_batch = False
        if self.has_moved:
            self.history = None

    @contextmanager
    def editing(self) -> Iterator[dict[str, Any]]:
        """Gives the parts, whose entries may be added or replaced. A mistake is raised at once, and changes nothing."""
        before = self.parts
        self.parts = {name: copy(entries) for name, entries in before.items()}
        try:
            yield self.parts
            self._layout = self.scene().layout()
        except BaseException:
            self.parts = before
            raise
        self.invalidate()

    def configure(self, settings: Entry) -> None:
        if settings != self.settings:
            self.settings, self._layout = settings, None
            self.invalidate()

    def adopt(self, simulation: Simulation) -> Simulation:
        if self._simulation is not None and self.has_moved:
            _core.take_motion(simulation, self._simulation)
        for command in self.commands.values():
            command(simulation)
        self._simulation, self._is_current = simulation, True
        self._totals = _totals_of(simulation)
        return simulation

    def command(self, kind: str, method: str, *arguments: object) -> None:
        """Calls a method of the simulation, and of any that takes its place."""
        command = methodcaller(method, *arguments)
        command(self.simulation)
        self.commands[kind] = command

    def note_step(self) -> None:
        before, self._totals = self._totals, _totals_of(self.simulation)
        self.iterations, self.converged = self._totals[0] - before[0], self._totals[1] == before[1]
        self.has_moved = True
        if self.history is not None:
            self.history.append(tuple(self.commands.values()))

    def reset(self, records: bool) -> None:
        """Commands stay, but for the targets of holds."""
        self.commands = {kind: command for kind, command in self.commands.items() if not kind.startswith("hold")}
        self.has_moved, self.history = False, [] if records else None
        if self.launches:
            self.launches = {}
            self.invalidate()
        if self._simulation is not None and self._is_current:
            self._simulation.reset()
            self.adopt(self._simulation)


def _totals_of(simulation: Simulation) -> tuple[int, int]:
    statistics = simulation.statistics
    return statistics["iterations"], statistics["unconverged_steps"]
