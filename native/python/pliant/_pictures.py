"""Figures and animations, as `pliant render` makes them (docs/figures.md)."""

from __future__ import annotations

import base64
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any, Literal, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._batch import Batch
from ._checks import FLAG, TEXT, ArgType, listed, number, real, warn, whole
from ._core import InputError
from ._warnings import warn_of_scenes, warn_of_unconverged
from ._progress import Progress, monitored
from ._scene import Scene, Source, encoded
from ._simulation import Simulation
from .results import Field

_SIDE = real(60, 10_000)  # pixels


class Recording:
    """Moments of a simulation that you step yourself, to draw or to animate."""

    def __init__(self, simulation: Simulation, *, field: Field | None = "stress", forces: bool = False) -> None:
        ArgType("a Simulation", lambda value: isinstance(value, Simulation)).check(simulation=simulation)
        TEXT.check_given(field=field)
        FLAG.check(forces=forces)
        self._simulation = simulation
        self._shown = field, forces
        self._run = _core.RecordedRun(simulation)

    def capture(self) -> None:
        """Keeps the simulation's present moment."""
        self._run.capture(self._simulation, *self._shown, None)

    def __len__(self) -> int:
        return len(self._run)


@dataclass
class Style:
    """The keywords that `draw` and `animate` share."""

    field: Field | None = "stress"  # None colours by material
    forces: bool = False  # of contact
    plots: str | Sequence[str] = ()  # each Y or "Y:X", of probes, signals and states; or "all"
    mesh: bool = False
    rest: bool = False  # the shape at rest
    dark: bool = False
    legend: bool = True
    title: str = ""
    captions: Sequence[str] | None = None
    width: float = 700
    height: float | None = None
    columns: int | None = None
    bounds: ArrayLike | None = None  # [[left, bottom], [right, top]]
    map: str | None = None
    limits: ArrayLike | None = None  # of the colour scale

    def __post_init__(self) -> None:
        FLAG.check(forces=self.forces, mesh=self.mesh, rest=self.rest, dark=self.dark, legend=self.legend)
        TEXT.check(title=self.title)
        TEXT.check_given(field=self.field, map=self.map)
        _SIDE.check(width=self.width)
        _SIDE.check_given(height=self.height)
        whole(1, _core.max_panels).check_given(columns=self.columns)
        self.plots = listed(self.plots, "plots")
        self.captions = None if self.captions is None else listed(self.captions, "captions")

    def figure(self, runs: Sequence[_core.RecordedRun], animated: bool = False) -> _core.Figure:
        if self.captions is not None and len(self.captions) != len(runs):
            raise InputError(f"captions must be a list with one for each of the {len(runs)} subjects.")
        if {len(run) for run in runs} != {len(runs[0])} or not len(runs[0]):
            raise InputError("every subject must have as many moments as the others, and at least one.")
        if len(runs) * (1 if animated else len(runs[0])) > _core.max_panels:
            raise InputError(f"a figure has room for {_core.max_panels} panels. Take fewer subjects or moments.")
        for index, run in enumerate(runs):
            run.caption = str(index) if self.captions is None else self.captions[index]
        return _core.Figure(runs, {**asdict(self), "animated": animated})


def _write(path: str | os.PathLike[str], make: Callable[[], bytes], scenes: Sequence[Scene]) -> None:
    """Never over a file that the scenes were made from."""
    for scene in scenes:
        scene._check_spares(encoded(path, "path"))
    Path(path).write_bytes(make())


class Picture:
    """A figure. A notebook shows it."""

    def __init__(self, figure: _core.Figure | _core.Drawing, scenes: Sequence[Scene] = ()) -> None:
        self._figure, self._scenes = figure, scenes

    def to_bytes(self, format: Literal["png", "svg", "pdf"] | str, *, zoom: float = 1) -> bytes:
        if format not in ("png", "svg", "pdf"):
            raise InputError(f"a picture is a png, an svg or a pdf, not {format!r}. For a GIF, use animate().")
        return self._figure.still(format, number(zoom, "zoom"))

    def save(self, path: str | os.PathLike[str], *, zoom: float = 2) -> None:
        """The name's ending chooses the format. `zoom` multiplies a PNG's pixels."""
        _write(path, lambda: self.to_bytes(Path(path).suffix.lower().lstrip("."), zoom=zoom), self._scenes)

    def pixels(self, *, zoom: float = 1) -> NDArray[np.uint8]:
        """Red, green and blue, with the top row first."""
        colours = self._figure.pixels(number(zoom, "zoom"))
        return np.asarray(np.stack([colours >> 16, colours >> 8, colours], axis=-1), np.uint8)

    def _repr_png_(self) -> bytes:
        return self.to_bytes("png")


class Animation:
    """A GIF. A notebook shows it."""

    def __init__(self, gif: bytes, scenes: Sequence[Scene] = ()) -> None:
        self._gif, self._scenes = gif, scenes

    def to_bytes(self) -> bytes:
        return self._gif

    def save(self, path: str | os.PathLike[str]) -> None:
        if Path(path).suffix.lower() != ".gif":
            raise InputError(f"an animation is a GIF, so {os.fspath(path)!r} must end in .gif.")
        _write(path, self.to_bytes, self._scenes)

    def _repr_html_(self) -> str:
        return f'<img alt="A simulation" src="data:image/gif;base64,{base64.b64encode(self._gif).decode()}">'


Subject = Union[Source, Simulation, Recording]
Subjects = Union[Subject, Sequence[Subject], Batch]
_Opened = Union[Scene, Simulation, Recording]


def _scene_of(subject: _Opened) -> Scene:
    if isinstance(subject, Scene):
        return subject
    return (subject._simulation if isinstance(subject, Recording) else subject)._scene


class _FigureBuilder:
    """Turns subjects into recorded runs, simulating those that are scenes."""

    def __init__(self, subjects: Subjects, style: dict[str, Any]) -> None:
        given: list[Any] = list(subjects) if isinstance(subjects, (list, tuple, Batch)) else [subjects]
        if not given:
            raise InputError("there is nothing to draw: the list is empty.")
        self.subjects = [each if isinstance(each, (Simulation, Recording)) else Scene(each) for each in given]
        for subject in self.subjects:
            if isinstance(subject, Recording):
                style.setdefault("field", subject._shown[0])
        keywords = [each.name for each in fields(Style)]
        for name in style.keys() - keywords:
            raise TypeError(f"a picture has no keyword {name!r}. It has {', '.join(keywords)}.")
        self.style = Style(**style)
        self.scenes = [_scene_of(each) for each in self.subjects]

        layouts = {id(each): each.layout() for each in self.subjects if isinstance(each, Scene)}
        # The dt and the steps of each subject that is a scene.
        self.timings = {key: (layout["dt"], layout["steps"]) for key, layout in layouts.items()}
        warn_of_scenes([layouts[id(each)]["warnings"] if isinstance(each, Scene) else [] for each in self.subjects])

    @property
    def duration(self) -> float:
        return max((dt * steps for dt, steps in self.timings.values()), default=0)

    def figure(self, times: Sequence[float], animated: bool, progress: Progress) -> _core.Figure:
        return self.style.figure([self._record(subject, times, progress) for subject in self.subjects], animated)

    def _record(self, subject: _Opened, times: Sequence[float], progress: Progress) -> _core.RecordedRun:
        field, forces = self.style.field, self.style.forces
        if isinstance(subject, Simulation):
            subject = Recording(subject, field=field, forces=forces)
            subject.capture()
        if isinstance(subject, Recording):
            if subject._shown[0] != field:
                raise InputError(f"field is {field!r}, but a Recording was made with {subject._shown[0]!r}.")
            return subject._run
        _, steps = self.timings[id(subject)]
        run = monitored(partial(_core.RecordedRun, subject, times, field, forces, steps), progress)
        if run.fault:
            warn(run.fault)
        warn_of_unconverged(run.unconverged_steps)
        return run


def draw(subjects: Subjects, /, *, times: ArrayLike | None = None, progress: Progress = None, **style: Any) -> Picture:
    """Draws a scene at `times` or at its end, a simulation as it is now, or every moment of a recording.

    A list of them, or a batch, stands side by side. The keywords of `style` are `field`, `map` and `limits` for the
    colours; the flags `mesh`, `rest`, `forces`, `legend` and `dark`; `plots`, `title` and `captions`; and `width`,
    `height`, `columns` and `bounds`.
    """
    builder = _FigureBuilder(subjects, style)
    moments = [builder.duration] if times is None else sorted(_core.numbers(np.atleast_1d(times), "times", (-1,)))
    if not moments or moments[0] < 0 or moments[-1] > builder.duration * (1 + 1e-9):
        raise InputError(f"times are for a scene, and must lie within its run, from 0 to {builder.duration:g} s.")
    return Picture(builder.figure(moments, False, progress), builder.scenes)


def animate(
    subjects: Subjects,
    /,
    *,
    frames: int = 60,
    fps: float = 20,
    progress: Progress = None,
    **style: Any,
) -> Animation:
    """Animates a scene's run in at most that many frames, or every moment of a recording. Otherwise it is as `draw`."""
    whole(2, 10_000).check(frames=frames)
    real(0.1, 50).check(fps=fps)
    builder = _FigureBuilder(subjects, style)
    dts = [dt for dt, _ in builder.timings.values()]
    times = _core.frame_times(dts[0], builder.duration, frames) if dts else []
    figure = builder.figure(times, True, progress)
    return Animation(monitored(partial(figure.gif, fps), progress, "frame"), builder.scenes)
