from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Optional

from numpy.typing import ArrayLike

from ._progress import Progress, watched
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
        self._start(Scene(scene), memory)

    def gradient(self, objective: str, *, progress: Progress = None) -> Gradient:
        """Of an expression such as "tip.y" or "mean(curl^2)", over the steps so far."""
        return watched(lambda watch: self._gradient(objective, watch), progress)

    def pull_back(self, *, positions: Weights = None, probes: Weights = None, progress: Progress = None) -> Gradient:
        """The gradient of a loss of your own, from its derivatives by bodies' positions and by probes.

        Each is given as {name: {step: derivative}}. Steps count from 1, and positions also take 0, the start.
        """

        def listed(weights: Weights) -> list[tuple[str, int, ArrayLike]]:
            return [(name, step, row) for name, rows in (weights or {}).items() for step, row in rows.items()]

        return watched(lambda watch: self._pull_back(listed(positions), listed(probes), watch), progress)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Rollout cannot be pickled. Pickle its scene, or its gradient.")


def gradient(scene: Source, objective: str, /, **parameters: Setting) -> Gradient:
    """Runs a scene, and differentiates an objective by every parameter, and by every element's fill."""
    rollout = Rollout(Scene(scene, **parameters))
    rollout.run()
    return rollout.gradient(objective)
