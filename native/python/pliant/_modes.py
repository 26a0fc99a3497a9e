"""Natural frequencies and buckling loads, as `pliant modes` finds them (docs/modes.md)."""

from __future__ import annotations

from dataclasses import asdict
from functools import partial
from typing import Any, Union

from . import _core
from ._checks import FLAG, warn, whole
from ._pictures import Animation, Picture, Style
from ._progress import Progress, monitored
from ._scene import Source
from ._simulation import Simulation
from .results import Modes

Subject = Union[Source, Simulation]

_KEYWORDS = ("title", "mesh", "dark", "legend", "map", "width", "height", "columns", "bounds")
_FRAMES = 24  # in one swing
_FPS = 20


def _analyse(subject: Subject, n: int, buckling: bool, progress: Progress) -> tuple[Simulation, _core.Modes, Modes]:
    whole(1).check(n=n)
    FLAG.check(buckling=buckling)
    simulation = subject if isinstance(subject, Simulation) else Simulation(subject)
    _core.check_mode_count(simulation, n)
    if simulation is not subject:
        monitored(simulation._run, progress)
    found = _core.Modes(simulation, n, buckling)
    result = found.as_dict()
    for warning in result["warnings"]:
        warn(warning)
    return simulation, found, result


def _figure(
    subject: Subject, n: int, buckling: bool, progress: Progress, style: dict[str, Any], frames: int
) -> tuple[_core.Figure, Simulation]:
    for name in style.keys() - _KEYWORDS:
        raise TypeError(f"a picture of modes has no keyword {name!r}. It has {', '.join(_KEYWORDS)}.")
    choices = {**asdict(Style(**style)), "animated": frames > 1, "of_modes": True}
    simulation, found, _ = _analyse(subject, n, buckling, progress)
    return _core.Figure(found.swings(simulation, frames), choices), simulation


def modes(subject: Subject, /, n: int = 6, *, buckling: bool = False, progress: Progress = None) -> Modes:
    """The lowest frequencies, or load factors, of a scene at the end of its run, or of a simulation as it is now."""
    return _analyse(subject, n, buckling, progress)[2]


def draw_modes(
    subject: Subject, /, n: int = 6, *, buckling: bool = False, progress: Progress = None, **style: Any
) -> Picture:
    """Draws the shapes that `modes` finds, side by side. Of the keywords of `draw`, it has those that apply."""
    figure, simulation = _figure(subject, n, buckling, progress, style, 1)
    return Picture(figure, [simulation.scene])


def animate_modes(
    subject: Subject, /, n: int = 6, *, buckling: bool = False, progress: Progress = None, **style: Any
) -> Animation:
    """Shows those shapes as they swing, all at one pace."""
    figure, simulation = _figure(subject, n, buckling, progress, style, _FRAMES)
    return Animation(monitored(partial(figure.gif, _FPS), progress, "frame"), [simulation.scene])
