"""A live view of a model, in the browser."""

from __future__ import annotations

import math
import time as clock
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import InputError
from .._pictures import Picture, Style
from ..results import Array
from ._live import LivePage, View
from ._model import Model


class Renderer:
    """Call `draw()` after each step, or `begin_frame`, `render` and `end_frame`."""

    def __init__(
        self,
        model: Model,
        envs: ArrayLike = 0,
        title: str = "Pliant",
        width: int = 1280,
        height: int = 720,
        *,
        bounds: ArrayLike | None = None,
        margin: float = 0.15,
        columns: int | None = None,
        wireframe: bool = False,
        headless: bool = False,
    ) -> None:
        """Serves a page on this machine alone, prints its address and opens it. A headless one only has `pixels`."""
        self._model = model
        shown = {index: model._environments[index] for index in model._chosen(envs)}
        self._environments = list(shown.values())
        captions = [f"environment {index}" for index in shown]
        if not captions:
            raise InputError("envs is empty.")
        columns = columns or math.ceil(math.sqrt(len(captions)))
        self._style = Style(
            None, legend=False, title=title, captions=captions, width=width, height=height, columns=columns
        )
        self._panel = np.array([width / columns, height / math.ceil(len(captions) / columns)])
        self._collider_corners = [collider._corners for collider in model.colliders]
        self._margin, self._wireframe = margin, wireframe
        self._time = model.time
        self._drawn = self._shown = self._capture(None)
        self._first = self._fitted() if bounds is None else self._view_of(_core.numbers(bounds, "bounds", (2, 2)))
        self.pixels()  # finds any mistake in the arguments
        self._is_closed = False
        self._page = None if headless else LivePage(self._first, self._fitted, self._picture)
        self.url = self._page and self._page.url

    def begin_frame(self, time: float | None = None) -> None:
        self._time = self._model.time if time is None else time

    def render(self, x: ArrayLike | None = None) -> None:
        """The model as it is, or with its nodes at x."""
        if self.is_running():
            self._drawn = self._capture(x)

    def end_frame(self) -> None:
        """Shows the frame. While the page is paused, it waits."""
        self._shown = self._drawn
        if self._page:
            self._page.announce()
            self._page.wait_while(lambda: self.paused)

    def draw(self, time: float | None = None, x: ArrayLike | None = None) -> None:
        self.begin_frame(time)
        self.render(x)
        self.end_frame()

    def play(self, frames: Sequence[ArrayLike], dt: float, speed: float = 1.0, loop: bool = False) -> None:
        """Replays a list of `model.get_x()` that were taken dt apart, at their true speed or a multiple of it."""
        if not (dt > 0 and speed > 0):
            raise InputError("dt and speed must be above 0.")
        while len(frames) and self.is_running():
            due = clock.monotonic()
            for index, x in enumerate(frames):
                clock.sleep(max(due - clock.monotonic(), 0))
                self.draw(index * dt, x)
                if not self.is_running():
                    return
                # After a pause it goes on, and does not race to catch up.
                due = max(due + dt / speed, clock.monotonic() - 0.1)
            if not loop:
                return

    def hold(self) -> None:
        """Waits until the page is closed. It does not wait for a page that nobody has opened."""
        if self._page:
            self._page.wait_while(self._page.is_connected)

    def pixels(self) -> NDArray[np.uint8]:
        """The frame on show, as the first view has it."""
        return self._picture(self._first).pixels()

    def is_running(self) -> bool:
        return not (self._is_closed or (self._page and self._page.is_closed))

    @property
    def paused(self) -> bool:
        return bool(self._page and self._page.is_paused and self._page.is_connected())

    def close(self) -> None:
        self._is_closed = True
        if self._page:
            self._page.close()

    def _capture(self, x: ArrayLike | None) -> tuple[list[_core.RecordedRun], Array]:
        runs = []
        for environment, posed in self._model._posed(self._environments, x).items():
            runs.append(_core.RecordedRun(environment.simulation))
            runs[-1].capture(posed, None, False, self._time)
        return runs, self._model.get_x() if x is None else np.array(x, float)

    def _fitted(self) -> View:
        bodies = [self._model.me.pick(environment, self._shown[1]) for environment in self._environments]
        points = np.vstack([*bodies, *self._collider_corners])
        room = self._margin * np.ptp(points, axis=0).max()
        return self._view_of(np.array([points.min(axis=0) - room, points.max(axis=0) + room]))

    def _view_of(self, bounds: Array) -> View:
        """The one that just holds these bounds."""
        x, y = bounds.mean(axis=0)
        return View(x, y, np.max((bounds[1] - bounds[0]) / self._panel), self._wireframe)

    def _picture(self, view: View) -> Picture:
        center, reach = np.array([view.x, view.y]), view.scale * self._panel / 2
        style = replace(self._style, mesh=view.mesh, bounds=[center - reach, center + reach])
        return Picture(style.figure(self._shown[0]))
