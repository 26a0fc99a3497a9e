"""The form of a body, as the scene format gives it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._checks import warn
from .._core import InputError
from .._scene import Scene, rows_of
from ..results import Array, Body

Entry = dict[str, Any]
Integers = NDArray[np.int64]


def point(value: ArrayLike, name: str) -> list[float]:
    return [float(coordinate) for coordinate in _core.numbers(value, name, (2,))]


def indices(value: ArrayLike, name: str, count: int) -> Integers:
    """Indices or a mask of `count` things, as NumPy takes them."""
    try:
        chosen: Integers = np.arange(count)[np.ravel(value) if np.size(value) else []]
    except IndexError as error:
        raise InputError(f"{name} must choose among {count}: {error}.") from None
    return chosen


def solid_pixels(mask: ArrayLike) -> NDArray[np.bool_]:
    return _core.numbers(mask, "mask", (-1, -1)) > 0.5


def pixel_form(solid: NDArray[np.bool_], physical_size: ArrayLike, center: ArrayLike) -> Entry:
    size, middle = point(physical_size, "physical_size"), point(center, "center")
    return {"pixels": {"rows": rows_of(solid), "size": size, "center": middle, "diagonals": "rising"}}


def mesh_form(vertices: ArrayLike, triangles: ArrayLike) -> Entry:
    corners = _core.numbers(triangles, "triangles", (-1, 3))
    return {"mesh": {"vertices": _core.numbers(vertices, "vertices", (-1, 2)).tolist(), "triangles": corners.tolist()}}


def pixel_of_elements(solid: NDArray[np.bool_]) -> Integers:
    """Each element's row and column. Pixels are numbered up each column, and have two elements each."""
    return np.repeat(np.argwhere(solid.T)[:, ::-1], 2, axis=0)


def areas_of(body: Body) -> Array:
    a, b, c = body["nodes"][body["triangles"].T]
    areas: Array = ((b - a)[:, 0] * (c - a)[:, 1] - (b - a)[:, 1] * (c - a)[:, 0]) / 2
    return areas


def _alone(form: Entry) -> tuple[Body, list[str]]:
    layout = Scene({"pliant": 2, "bodies": [{"name": "body", "order": 1, **form}]}).layout()
    return layout["bodies"][0], layout["warnings"]


def check_mesh(vertices: ArrayLike, triangles: ArrayLike) -> dict[str, Any]:
    """Raises InputError, a ValueError, that names the vertex or triangle of any defect. Gives the mesh's measures."""
    body, warnings = _alone(mesh_form(vertices, triangles))
    for warning in warnings:
        warn(warning)
    areas = areas_of(body)
    start, end = body["nodes"][body["boundary"].T]
    return {
        "vertices": body["nodes"],
        "triangles": body["triangles"].astype(np.int64),
        "area": areas,
        "h": body["element_size"],
        "h_cfl": float(np.sqrt(2 * areas.min())),
        "L_max": float(np.linalg.norm(end - start, axis=1).max()),
    }


def mask_to_mesh(mask: ArrayLike, physical_size: ArrayLike, center: ArrayLike) -> tuple[Array, Integers, Integers]:
    """The vertices and triangles that `add_soft_body` makes, and each triangle's row and column in the mask."""
    solid = solid_pixels(mask)
    body, _ = _alone(pixel_form(solid, physical_size, center))
    return body["nodes"], body["triangles"].astype(np.int64), pixel_of_elements(solid)
