"""A model's bodies, and the one numbering that runs through them all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import InputError
from ..results import Array, Body, Indices
from ._environment import Environment
from ._mesh import Entry, Integers, areas_of, indices, pixel_of_elements

T = TypeVar("T")
Rows = Literal["nodes", "triangles"]


def entry_of(handles: Sequence[T], handle: int, thing: str) -> T:
    try:
        return handles[handle]
    except (IndexError, TypeError):
        raise InputError(f"there is no {thing} {handle!r}: the model has {len(handles)}.") from None


@dataclass(eq=False)
class Part:
    """A body of the model."""

    entry: Entry
    material: Entry
    env: int
    center: Array  # what it turns about
    solid: NDArray[np.bool_] | None  # its mask, unless it is a mesh
    # From finalize() on:
    environment: Environment = field(init=False)
    index: int = 0  # among that environment's bodies
    nodes: slice = field(init=False)  # among all the model's
    elements: slice = field(init=False)
    targets: Array | None = None  # of its held nodes, if they are not those at rest

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def layout(self) -> Body:
        return self.environment.layout["bodies"][self.index]

    @property
    def own_nodes(self) -> slice:
        """Among its environment's."""
        first = sum(len(body["nodes"]) for body in self.environment.layout["bodies"][: self.index])
        return slice(first, first + len(self.layout["nodes"]))

    @property
    def masses(self) -> Array:
        return _core.coefficients(self.environment.simulation)[0][self.own_nodes]

    @property
    def held(self) -> Indices | None:
        name = f"hold_{self.name}"
        return next((each["nodes"] for each in self.environment.layout["actuators"] if each["name"] == name), None)

    def per_element(self, values: ArrayLike, name: str) -> Array:
        if self.solid is None:
            return _core.numbers(values, name, (len(self.entry["mesh"]["triangles"]),))
        rows, columns = pixel_of_elements(self.solid).T
        return np.asarray(_core.numbers(values, name, self.solid.shape)[rows, columns])

    def select(self, region: ArrayLike) -> Entry:
        if self.solid is None:
            return {"indices": indices(region, "region", len(self.layout["triangles"])).tolist()}
        return {"indices": np.flatnonzero(self.per_element(region, "region") > 0).tolist()}

    def change(self, **keys: object) -> None:
        with self.environment.editing() as parts:
            parts["bodies"][self.index] = {**self.entry, **keys}
        self.entry = parts["bodies"][self.index]


class Mesh:
    """`model.me`. Its arrays are copies, and rigid elements have no moduli."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = parts
        self._members: dict[Environment, list[Part]] = {}
        for part in parts:
            self._members.setdefault(part.environment, []).append(part)

    def members(self, environment: Environment) -> list[Part]:
        return self._members[environment]

    def pick(self, environment: Environment, values: Array) -> Array:
        """From a row for each of the model's nodes, those of one environment."""
        return np.concatenate([values[part.nodes] for part in self._members[environment]])

    def gather(self, read: Callable[[Environment], NDArray[Any]], rows: Rows = "nodes") -> NDArray[Any]:
        """From each environment's rows for its "nodes" or its "triangles", those of the whole model."""
        pieces: dict[Part, NDArray[Any]] = {}
        for environment, members in self._members.items():
            ends = np.cumsum([len(part.layout[rows]) for part in members])
            pieces.update(zip(members, np.split(read(environment), ends[:-1])))
        return np.concatenate([pieces[part] for part in self._parts])

    @property
    def rest_pos(self) -> Array:
        return np.concatenate([part.layout["nodes"] for part in self._parts])

    @property
    def tri(self) -> Integers:
        return np.concatenate([part.layout["triangles"] + part.nodes.start for part in self._parts], dtype=np.int64)

    @property
    def boundary_edges(self) -> Integers:
        return np.concatenate([part.layout["boundary"] + part.nodes.start for part in self._parts], dtype=np.int64)

    @property
    def boundary_nodes(self) -> Integers:
        return np.unique(self.boundary_edges)

    @property
    def rest_area(self) -> Array:
        return np.concatenate([areas_of(part.layout) for part in self._parts])

    @property
    def D_m_inv(self) -> Array:
        """Its rows are the gradients, at rest, of the shape functions of each element's second and third nodes."""
        corners = self.rest_pos[self.tri]
        return np.linalg.inv((corners[:, 1:] - corners[:, :1]).transpose(0, 2, 1))

    @property
    def mass(self) -> Array:
        return self.gather(lambda environment: _core.coefficients(environment.simulation)[0])

    @property
    def mu(self) -> Array:
        return self.gather(lambda environment: _core.coefficients(environment.simulation)[1], "triangles")

    @property
    def lam(self) -> Array:
        return self.gather(lambda environment: _core.coefficients(environment.simulation)[2], "triangles")
