from __future__ import annotations

import time
import warnings
from functools import cached_property
from typing import Any

import numpy as np

from . import _core
from ._progress import Progress, watched
from ._scene import Scene, Setting, Source
from .results import Array, Layout, RunResult


class SceneWarning(UserWarning):
    """Something that may make a result inaccurate, with its cure."""


class Simulation(_core.Simulation):
    """One scene in motion. Bodies, colliders, actuators and probes go by their names in the scene.

    A call that raises has changed nothing. Every array that it returns is a copy.
    """

    def __init__(self, scene: Source, /, **parameters: Setting) -> None:
        self._start(Scene(scene, **parameters), None)

    def _start(self, scene: Scene, rollout_memory: int | None) -> None:
        super().__init__(scene, rollout_memory)
        self._scene = scene
        for warning in self._warnings():
            warnings.warn(warning, SceneWarning, stacklevel=3)

    @property
    def scene(self) -> Scene:
        """A copy of the scene that it was made from."""
        return Scene(self._scene)

    @cached_property
    def layout(self) -> Layout:
        return self._layout()

    def run(self, *, progress: Progress = None) -> RunResult:
        """Steps until the scene's duration is reached. If a step fails, the error's `result` is how far it came."""
        start = time.perf_counter()
        try:
            watched(self._run, progress)
        except (_core.Error, KeyboardInterrupt) as error:
            vars(error)["result"] = self._result(time.perf_counter() - start)
            raise
        result = self._result(time.perf_counter() - start)
        if count := result["unconverged_steps"]:
            advice = 'Try a smaller dt, the method "newton", or a higher solver.max_iterations.'
            warnings.warn(f"{count} of the steps ran out of iterations. {advice}", SceneWarning, stacklevel=2)
        return result

    def trace(self, steps: int | None = None) -> dict[str, Array]:
        """Takes that many steps, or the rest of the run. Gives "t" and every probe, with a row for each step."""
        if steps is None:
            steps = max(self.layout["steps"] - self.statistics["steps"], 0)
        if steps < 0:
            raise _core.InputError(f"steps must not be negative, but is {steps}.")
        columns = {name: np.empty((steps, *np.shape(value))) for name, value in {"t": 0, **self.probes()}.items()}
        for row in range(steps):
            try:
                self.step()
            except _core.Error as error:
                error.result = {name: column[:row] for name, column in columns.items()}
                raise
            for name, value in {"t": self.time, **self.probes()}.items():
                columns[name][row] = value
        return columns

    def _result(self, seconds: float) -> RunResult:
        statistics = self.statistics
        return {
            "steps": statistics["steps"],
            "time": self.time,
            "probes": {name: np.asarray(value).tolist() for name, value in self.probes().items()},
            "unconverged_steps": statistics["unconverged_steps"],
            "iterations": statistics["iterations"],
            "solve_seconds": seconds,
            "state_hash": self.state_hash,
            "backend": "cpu",
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _thawed, (self._scene, self._freeze())

    def __repr__(self) -> str:
        return f"<pliant.{type(self).__name__} at t = {self.time:g} s>"

    def _repr_png_(self) -> bytes:
        from ._pictures import draw

        return draw(self).to_bytes("png")


def unannounced(scene: Scene, owner: _core.Batch | None = None, index: int = 0) -> Simulation:
    """A simulation whose warnings are not for this call to give: a new one, or an environment of a batch."""
    simulation = Simulation.__new__(Simulation)
    if owner is None:
        _core.Simulation.__init__(simulation, scene, None)
    else:
        _core.Simulation.__init__(simulation, owner, index)
    simulation._scene = scene
    return simulation


def _thawed(scene: Scene, frozen: bytes) -> Simulation:
    simulation = unannounced(scene)
    simulation._thaw(frozen)
    return simulation


def run(scene: Source, /, **parameters: Setting) -> RunResult:
    """Runs a scene, a file, an example or a dict, with other values for some of its parameters."""
    return Simulation(scene, **parameters).run()
