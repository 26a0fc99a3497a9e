"""A model on Matplotlib's axes, in metres, so that a script can go on to plot over it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize, to_rgba
from numpy.typing import ArrayLike

from .. import _core
from .._core import InputError
from ..results import Array
from ._model import Model
from ._part import Part, entry_of
from .core import objects

__all__ = ["animate", "draw"]

_BODIES = ["#77aadd", "#ee8866", "#44bb99", "#eedd88", "#ffaabb", "#99ddff"]
_RIGID, _KINEMATIC, _COLLIDER, _CABLE, _SPRING = "#4a5362", "#d3d8e0", "#e7eaef", "#e5392f", "#0c9466"


def draw(
    model: Model,
    ax: Any = None,
    x: ArrayLike | None = None,
    env: int = 0,
    color: Any = None,
    values: ArrayLike | None = None,
    cmap: Any = None,
    mesh: bool = False,
    tendons: bool = True,
    springs: bool = True,
    margin: float = 0.1,
    field: str | None = None,
    clim: Sequence[float] | None = None,
    colorbar: bool | None = None,
    signed: bool = False,
) -> Any:
    """Draws one environment, coloured by "stress", "strain" or `values` for each element. Returns the axes."""
    if field is not None and values is not None:
        raise InputError("give either field or values.")
    nodes = model.get_x() if x is None else _core.numbers(x, "x", (model.n_nodes, 2))
    parts = _parts_in(model, env)
    colours = None if values is None else _core.numbers(values, "values", (model.n_elements,))
    if field is not None:
        colours = _field_at(model, nodes, field, signed, parts)
    scale = None if colours is None else _scale([colours], parts, field, signed, clim, cmap)

    ax = ax or plt.subplots(layout="constrained")[1]
    view = _bounds(model, parts, [nodes], margin)
    if ax.collections:  # poses that were drawn before stay in sight
        before = np.column_stack([ax.get_xlim(), ax.get_ylim()])
        view = np.array([np.minimum(view[0], before[0]), np.maximum(view[1], before[1])])
    for part in parts:
        faces = _faces(part, color, colours, scale)
        corners = nodes[part.nodes][part.layout["triangles"]]
        # An edge in its face's colour covers the seam that smoothing leaves.
        ax.add_collection(PolyCollection(corners, facecolors=faces, edgecolors="k" if mesh else faces, linewidths=0.2))
    _draw_links(ax, parts, nodes, tendons, springs)
    _frame(ax, view)
    _draw_colliders(ax, model)
    if scale is not None and (field is not None if colorbar is None else colorbar):
        ax.figure.colorbar(scale, ax=ax, shrink=0.8, label=_label(field, signed))
    return ax


def animate(
    model: Model,
    frames: Sequence[ArrayLike],
    path: str | os.PathLike[str],
    env: int = 0,
    fps: float = 25,
    dpi: float = 110,
    field: str | None = None,
    clim: Sequence[float] | None = None,
    cmap: Any = None,
    colorbar: bool = True,
    titles: Sequence[str] | None = None,
    signed: bool = False,
    envs: ArrayLike | None = None,
    panel_titles: Sequence[str] | None = None,
    bounds: ArrayLike | None = None,
    panel_size: float = 4.0,
    **drawing: Any,
) -> str | os.PathLike[str]:
    """Saves a list of `model.get_x()` as an animation, with one view and one scale. `envs` stand side by side."""
    shown = model._chosen(env if envs is None else envs)
    moments = [_core.numbers(x, f"frames[{i}]", (model.n_nodes, 2)) for i, x in enumerate(frames)]
    for name, given, count in ("titles", titles, len(moments)), ("panel_titles", panel_titles, len(shown)):
        if given is not None and len(given) < count:
            raise InputError(f"{name} must have {count} entries, but has {len(given)}.")
    if not moments:
        raise InputError("frames is empty.")
    parts = [part for index in shown for part in _parts_in(model, index)]
    view = _bounds(model, parts, moments, 0.1) if bounds is None else _core.numbers(bounds, "bounds", (2, 2))

    size = (panel_size * len(shown) + 1, panel_size)
    figure, (panels,) = plt.subplots(1, len(shown), figsize=size, squeeze=False, layout="constrained")
    if field is not None:
        scale = _scale([_field_at(model, x, field, signed, parts) for x in moments], parts, field, signed, clim, cmap)
        drawing.update(field=field, signed=signed, cmap=scale.cmap, clim=scale.get_clim(), colorbar=False)
        if colorbar:
            figure.colorbar(scale, ax=list(panels), shrink=0.8, label=_label(field, signed))

    def show(moment: int) -> None:
        for column, ax in enumerate(panels):
            ax.clear()
            _frame(draw(model, ax, moments[moment], shown[column], **drawing), view)
            ax.set_title(panel_titles[column] if panel_titles else "")
        figure.suptitle(titles[moment] if titles else "")

    try:
        is_gif = os.fspath(path).lower().endswith(".gif")
        writing = {"writer": PillowWriter(fps)} if is_gif else {"fps": fps}
        FuncAnimation(figure, show, len(moments)).save(os.fspath(path), dpi=dpi, **writing)
    finally:
        plt.close(figure)
    return path


def _parts_in(model: Model, env: int) -> list[Part]:
    return model.me.members(entry_of(model._environments, env, "environment"))


def _field_at(model: Model, x: Array, field: str, signed: bool, parts: list[Part]) -> Array:
    if field not in ("stress", "strain"):
        raise InputError(f'field must be "stress" or "strain", but is {field!r}.')
    values = np.zeros(model.n_elements)
    read = model.element_stress if field == "stress" else model.element_strain
    for part in parts:
        values[part.elements] = read(x, model._parts.index(part), signed)
    return values


def _label(field: str | None, signed: bool) -> str:
    return f"{'principal' if signed else 'von Mises'} {field}{' [Pa]' * (field == 'stress')}" if field else ""


def _scale(series: list[Array], parts: list[Part], field: str | None, signed: bool, clim: Any, cmap: Any) -> Any:
    shown = np.concatenate([values[part.elements] for values in series for part in parts])
    if clim is None:
        reach = np.abs(shown).max() or 1
        clim = (-reach if signed else 0, reach) if field else (shown.min(), shown.max())
    return ScalarMappable(Normalize(*clim), cmap or ("coolwarm" if field else "viridis"))


def _faces(part: Part, color: Any, colours: Array | None, scale: Any) -> Any:
    if part.layout["kind"] == "kinematic":
        return _KINEMATIC
    if color is not None and colours is None:
        return [color]
    is_rigid = part.layout["pieces"][:, None] >= 0
    soft = to_rgba(_BODIES[part.index % len(_BODIES)]) if colours is None else scale.to_rgba(colours[part.elements])
    return np.where(is_rigid, to_rgba(_RIGID), soft)


def _draw_links(ax: Any, parts: list[Part], x: Array, tendons: bool, springs: bool) -> None:
    for actuator in parts[0].environment.layout["actuators"]:
        points = x[parts[actuator["body"]].nodes][actuator["nodes"]]
        if actuator["type"] == "tendon" and tendons:
            ax.plot(*points.T, color=_CABLE, linewidth=1.2)
        if actuator["type"] == "spring" and springs:
            other = actuator["to_body"]
            end = actuator["anchor"] if other < 0 else x[parts[other].nodes][actuator["to_node"]]
            ax.plot(*np.array([points[0], end]).T, "o-", color=_SPRING, markersize=3)


def _draw_colliders(ax: Any, model: Model) -> None:
    for collider in model.colliders:
        corners = collider._corners
        if collider.shape == "plane":
            edge = objects.outline(collider, 2) - collider.c
            corners = collider.c + 100 * np.ptp(ax.get_xlim()) * np.vstack([edge, edge[::-1] - collider.normal])
        ax.fill(*corners.T, facecolor=_COLLIDER, edgecolor="#7c8798", linewidth=0.8, zorder=0)


def _bounds(model: Model, parts: list[Part], moments: list[Array], margin: float) -> Array:
    points = np.vstack([x[part.nodes] for x in moments for part in parts] + [each._corners for each in model.colliders])
    for plane in (each for each in model.colliders if each.shape == "plane"):
        heights = objects.phi(points, plane)
        if heights.min() < np.ptp(points, axis=0).max():
            points = np.vstack([points, points[heights.argmin()] - heights.min() * plane.normal])
    room = margin * np.ptp(points, axis=0).max()
    return np.array([points.min(axis=0) - room, points.max(axis=0) + room])


def _frame(ax: Any, bounds: Array) -> None:
    ax.set(xlim=bounds[:, 0], ylim=bounds[:, 1], aspect="equal", xlabel="x [m]", ylabel="y [m]")
