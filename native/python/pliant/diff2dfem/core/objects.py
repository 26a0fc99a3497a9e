"""Measurements of the colliders that `model.colliders` lists."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import _core
from ..._simulation import Simulation
from ...results import Array
from .._mesh import Entry

__all__ = ["Obj", "contact_arc", "outline", "perimeter", "phi"]


class Obj:
    """A collider where it was when it was listed."""

    def __init__(self, simulation: Simulation, index: int, entry: Entry) -> None:
        self._simulation, self._index = simulation, index
        layout = simulation.layout["colliders"][index]
        self.shape = layout["shape"]
        self.c = simulation.collider_position(layout["name"])
        self.cx, self.cy = self.c
        self.rx, self.ry = (entry.get(key, entry.get("radius")) for key in ("rx", "ry"))
        self.normal = np.array(layout["normal"])
        self._corners = layout["outline"] + self.c

    def label(self) -> str:
        if self.shape == "plane":
            return "plane"
        width, height = 1e3 * np.ptp(self._corners, axis=0)
        return f"{self.shape}, {width:.1f} by {height:.1f} mm"


def phi(P: ArrayLike, o: Obj) -> Array:
    """The solver's signed distance of each point, above zero outside."""
    return _core.levels(o._simulation, o._index, _core.numbers(np.atleast_2d(P), "P", (-1, 2)) - o.c)


def outline(o: Obj, n: int = 512) -> Array:
    """Points on the surface, counter-clockwise. Of a plane, a metre to each side."""
    if o.shape == "plane":
        return np.asarray(o.c + np.linspace(-1, 1, n)[:, None] * [-o.normal[1], o.normal[0]])
    # Every shape is convex, so each ray from its centre meets its surface once.
    angles = np.linspace(0, 2 * np.pi, n, endpoint=False)
    rays = 2 * np.abs(o._corners - o.c).max() * np.column_stack([np.cos(angles), np.sin(angles)])
    reach = np.zeros((n, 1))
    for step in 0.5 ** np.arange(1, 50):
        reach += step * (phi(o.c + (reach + step) * rays, o) < 0)[:, None]
    return np.asarray(o.c + reach * rays)


def perimeter(o: Obj) -> float:
    if o.shape == "plane":
        return np.inf
    points = outline(o, 4096)
    return float(np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1).sum())


def contact_arc(
    pos: ArrayLike, boundary_nodes: ArrayLike, boundary_edges: ArrayLike, o: Obj, d_hat: float
) -> tuple[float, NDArray[np.bool_]]:
    """The length of boundary within d_hat of a collider, half an edge for each end, and which nodes are that near."""
    x, nodes, edges = np.asarray(pos), np.asarray(boundary_nodes), np.asarray(boundary_edges)
    is_near = np.zeros(len(x), bool)
    is_near[nodes] = phi(x[nodes], o) < d_hat
    lengths = np.linalg.norm(x[edges[:, 1]] - x[edges[:, 0]], axis=1)
    return float(lengths @ is_near[edges].mean(axis=1)), is_near
