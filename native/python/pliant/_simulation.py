from __future__ import annotations

import time
from array import array
from typing import Any

import numpy as np

from . import _core
from ._checks import COUNT, warn
from ._warnings import warn_of_unconverged
from ._progress import Progress, monitored
from ._scene import Scene, Setting, Source
from .results import Array, Layout, RunResult


class Simulation(_core.Simulation):
    """One scene in motion. Bodies, colliders, actuators and probes go by their names in the scene.

    A call that raises has changed nothing. Everything that it returns is a copy.
    """

    _threads = 0

    def __init__(self, scene: Source, /, **parameters: Setting) -> None:
        """Starts a scene, a file, an example or a dict, with other values for some of its parameters."""
        self._start(Scene(scene, **parameters), None)

    def _start(self, scene: Scene, rollout_memory: int | None) -> None:
        super().__init__(scene, rollout_memory)
        self._scene = scene
        for warning in self._warnings():
            warn(warning)

    @property
    def scene(self) -> Scene:
        """A copy of the scene that it was made from."""
        return Scene(self._scene)

    @property
    def layout(self) -> Layout:
        """A copy of its meshes, parameters, actuators and probes."""
        return self._layout()

    def set_threads(self, count: int) -> None:
        """The most threads that a large scene may use; 0 for every core. The result is the same."""
        self._set_threads(count)
        self._threads = count

    def run(self, *, progress: Progress = None) -> RunResult:
        """Steps until the scene's duration is reached. If a step fails, the error's `result` is how far it came."""
        start = time.perf_counter()
        try:
            monitored(self._run, progress)
        except (_core.Error, KeyboardInterrupt) as error:
            vars(error)["result"] = self._result(time.perf_counter() - start)
            raise
        result = self._result(time.perf_counter() - start)
        warn_of_unconverged(result["unconverged_steps"])
        self._warn_of_readings()
        return result

    def trace(self, steps: int | None = None, *, progress: Progress = None) -> dict[str, Array]:
        """Takes that many steps, or the rest of the run. Gives "t", the probes and the states, a row for each step."""
        COUNT.check_given(steps=steps)
        count = max(self.layout["steps"] - self.statistics["steps"], 0) if steps is None else steps
        shapes = {name: np.shape(value) for name, value in self._readings().items()}
        columns = {name: array("d") for name in shapes}

        def so_far() -> dict[str, Array]:
            return {name: np.reshape(columns[name], (-1, *shape)) for name, shape in shapes.items()}

        def record(monitor: _core.Monitor) -> dict[str, Array]:
            while monitor.report(len(columns["t"]), count) and len(columns["t"]) < count:
                self.step()
                for name, value in self._readings().items():
                    columns[name].extend(value if shapes[name] else [value])
            return so_far()

        before = self.statistics["unconverged_steps"]
        try:
            trace = monitored(record, progress)
        except (_core.Error, KeyboardInterrupt) as error:
            vars(error)["result"] = so_far()
            raise
        warn_of_unconverged(self.statistics["unconverged_steps"] - before)
        self._warn_of_readings()
        return trace

    def _warn_of_readings(self) -> None:
        for warning in self.probe_warnings():
            warn(warning)

    def _readings(self) -> dict[str, Any]:
        return {"t": self.time, **self.probes(), **self.states()}

    def _result(self, seconds: float) -> RunResult:
        statistics = self.statistics
        result: RunResult = {
            "steps": statistics["steps"],
            "time": self.time,
            "probes": {name: np.asarray(value).tolist() for name, value in self.probes().items()},
            "unconverged_steps": statistics["unconverged_steps"],
            "iterations": statistics["iterations"],
            "solve_seconds": seconds,
            "state_hash": self.state_hash,
            "backend": "cpu",
        }
        if states := self.states():
            result["states"] = states
        if warnings := self.probe_warnings():
            result["warnings"] = warnings
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return _thawed, (self._scene, self._freeze(), self._threads)

    def __repr__(self) -> str:
        # A traceback may show one whose constructor raised, and that has no state to read.
        state = f"at t = {self.time:g} s" if hasattr(self, "_scene") else "that did not start"
        return f"<pliant.{type(self).__name__} {state}>"

    def _repr_png_(self) -> bytes:
        from ._pictures import draw

        return draw(self).to_bytes("png")


def quiet_simulation(scene: Scene, owner: _core.Batch | None = None, index: int = 0) -> Simulation:
    """A simulation that does not issue its scene's warnings: a new one, or an environment of a batch."""
    simulation = Simulation.__new__(Simulation)
    if owner is None:
        _core.Simulation.__init__(simulation, scene, None)
    else:
        _core.Simulation.__init__(simulation, owner, index)
    simulation._scene = scene
    return simulation


def _thawed(scene: Scene, frozen: bytes, threads: int) -> Simulation:
    simulation = quiet_simulation(scene)
    simulation._thaw(frozen)
    simulation.set_threads(threads)
    return simulation


def run(scene: Source, /, **parameters: Setting) -> RunResult:
    """Runs a scene, a file, an example or a dict, with other values for some of its parameters."""
    return Simulation(scene, **parameters).run()
