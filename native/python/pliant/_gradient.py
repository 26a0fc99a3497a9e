from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any, Optional

from numpy.typing import ArrayLike

from ._checks import COUNT, TEXT, nested, whole
from ._core import Objective
from ._progress import Progress, monitored
from ._scene import Scene, Setting, Source
from ._simulation import Simulation
from .results import Gradient

# By name and by step.
Weights = Optional[Mapping[str, Mapping[int, ArrayLike]]]


class Rollout(Simulation):
    """A simulation that remembers its steps, so that it can be differentiated (docs/gradients.md).

    Once it has been reset, restored or had a body placed, it refuses to go on.
    """

    def __init__(self, scene: Source, /, *, memory: int = 64 << 20) -> None:
        """A run whose positions outgrow `memory` bytes keeps checkpoints, and repeats its steps on the way back."""
        whole(0, sys.maxsize).check(memory=memory)
        self._start(Scene(scene), memory)

    def gradient(self, objective: str, *, progress: Progress = None) -> Gradient:
        """Of an expression such as "tip.y" or "mean(curl^2)", over the steps so far."""
        TEXT.check(objective=objective)
        return monitored(lambda monitor: self._gradient(objective, monitor), progress)

    def pull_back(self, *, positions: Weights = None, probes: Weights = None, progress: Progress = None) -> Gradient:
        """The gradient of a loss of your own, from its derivatives by bodies' positions and by probes.

        Each is given as {name: {step: derivative}}. Steps count from 1, and positions also take 0, the start.
        """
        seeds = nested(positions, "positions"), nested(probes, "probes")
        for name, step, _ in seeds[0] + seeds[1]:
            COUNT.check(**{f"a step of {name!r}": step})
        return monitored(lambda monitor: self._pull_back(*seeds, monitor), progress)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Rollout cannot be pickled. Pickle its scene, or its gradient.")


def gradient(scene: Source, objective: str, /, **parameters: Setting) -> Gradient:
    """Runs a scene, and differentiates an objective by every parameter, and by every element's fill."""
    rollout = Rollout(Scene(scene, **parameters))
    TEXT.check(objective=objective)
    Objective(rollout, objective)  # checks the expression before the run
    rollout.run()
    return rollout.gradient(objective)
