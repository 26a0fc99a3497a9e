"""The part of a Model that reads, places and prescribes the motion of its bodies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._checks import number
from .._core import InputError
from ..results import Array, Field
from ._bodies import Bodies
from ._environment import Environment
from ._mesh import Integers, areas_of, indices, pixel_of_elements, point
from ._part import Part, entry_of
from .core.objects import Obj

_ZERO = (0.0, 0.0)


class Motion(Bodies):
    time = 0.0
    _records = False  # whether an adjoint wants the commands of each step

    # Sizes and numbering

    @property
    def n_bodies(self) -> int:
        return len(self._parts)

    @property
    def n_envs(self) -> int:
        return max((part.env + 1 for part in self._parts), default=0)

    @property
    def n_nodes(self) -> int:
        return int(self._part(-1).nodes.stop)

    @property
    def n_elements(self) -> int:
        return int(self._part(-1).elements.stop)

    @property
    def dx(self) -> float:
        return max(map(self.element_size, range(self.n_bodies)))

    @property
    def dhat(self) -> float:
        if self._dhat is not None:
            return self._dhat
        self._expect_finalized()
        return max(environment.layout["dhat"] for environment in self._environments)

    @dhat.setter
    def dhat(self, value: float) -> None:
        self._dhat = value

    @property
    def object(self) -> Obj:
        """The first collider."""
        return entry_of(self.colliders, 0, "collider")

    def _chosen(self, envs: ArrayLike) -> list[int]:
        """From an environment, a list of them, or "all"."""
        self._expect_finalized()
        count = len(self._environments)
        return list(range(count) if isinstance(envs, str) and envs == "all" else map(int, indices(envs, "envs", count)))

    def body_env(self, handle: int) -> int:
        return entry_of(self._parts, handle, "body").env

    def body_nodes(self, handle: int) -> Integers:
        return np.arange(self._part(handle).nodes.start, self._part(handle).nodes.stop)

    def body_elements(self, handle: int) -> Integers:
        return np.arange(self._part(handle).elements.start, self._part(handle).elements.stop)

    def element_size(self, handle: int) -> float:
        return self._part(handle).layout["element_size"]

    def element_areas(self, handle: int) -> Array:
        return areas_of(self._part(handle).layout)

    def rest_x(self, handle: int) -> Array:
        return self._part(handle).layout["nodes"].copy()

    def _mask(self, handle: int) -> Any:
        solid = entry_of(self._parts, handle, "body").solid
        if solid is None:
            raise InputError(f"body {handle} is a mesh, and has no pixels.")
        return solid

    def pixel_size(self, handle: int) -> tuple[float, float]:
        rows, columns = self._mask(handle).shape
        width, height = self._parts[handle].entry["pixels"]["size"]
        return width / columns, height / rows

    def to_elements(self, handle: int, field: ArrayLike) -> Array:
        return self._part(handle).per_element(field, "field")

    def to_pixels(self, handle: int, values: ArrayLike) -> Array:
        """Sums each pixel's two elements, as a gradient needs."""
        solid = self._mask(handle)
        pixels = np.zeros(solid.shape)
        rows, columns = pixel_of_elements(solid).T
        np.add.at(pixels, (rows, columns), _core.numbers(values, "values", rows.shape))
        return pixels

    # Reading

    def get_x(self) -> Array:
        return np.concatenate([self.get_body_x(handle) for handle in range(self.n_bodies)])

    def get_body_x(self, handle: int) -> Array:
        part = self._part(handle)
        return part.environment.simulation.positions(part.name)

    def get_body_v(self, handle: int) -> Array:
        part = self._part(handle)
        return part.environment.simulation.velocities(part.name)

    def affine_state(self, index: int) -> dict[str, Any]:
        """Rigid bodies count first, and then rigid regions."""
        part, element = entry_of(self._pieces, index, "rigid piece")
        state = part.environment.simulation.rigid_state(part.name, int(part.layout["pieces"][element]))
        return {"position": state["position"], "angle": state["angle"], "A": state["deformation"]}

    def element_strain(self, x: ArrayLike | None = None, handle: int | None = None, signed: bool = False) -> Array:
        return self._field("signed_strain" if signed else "strain", x, handle)

    def element_stress(self, x: ArrayLike | None = None, handle: int | None = None, signed: bool = False) -> Array:
        return self._field("signed_stress" if signed else "stress", x, handle)

    def _field(self, field: Field, x: ArrayLike | None, handle: int | None) -> Array:
        self._expect_finalized()
        parts = self._parts if handle is None else [self._part(handle)]
        posed = self._posed({part.environment for part in parts}, x)
        return np.concatenate([posed[part.environment].field(part.name, field) for part in parts])

    def _posed(self, environments: Iterable[Environment], x: ArrayLike | None) -> dict[Environment, _core.Simulation]:
        """To read as if the model's nodes were at x."""
        if x is None:
            return {each: each.simulation for each in environments}
        nodes = _core.numbers(x, "x", (self.n_nodes, 2))
        return {each: _core.posed(each.simulation, self.me.pick(each, nodes)) for each in environments}

    # Prescribed motion

    def set_kinematic_constraint(self, handle: int, node_indices: ArrayLike) -> None:
        """Holds these nodes of a body, in place of any that were held before."""
        part = self._part(handle)
        nodes = np.unique(indices(node_indices, "node_indices", len(part.layout["nodes"]))).tolist()
        name = f"hold_{part.name}"
        here = self.get_body_x(handle) if part.environment.has_moved else None
        with part.environment.editing() as parts:
            parts["actuators"] = [entry for entry in parts["actuators"] if entry["name"] != name]
            if nodes:
                parts["actuators"].append(
                    {"name": name, "type": "hold", "body": part.name, "nodes": {"indices": nodes}}
                )
        part.environment.commands.pop(name, None)
        if here is not None:
            self.set_kinematic_target(handle, here)

    def set_kinematic_target(self, handle: int, targets: ArrayLike) -> None:
        """Takes a row for every node of the body. Only the held ones count."""
        part = self._part(handle)
        places = _core.numbers(targets, "targets", part.layout["nodes"].shape)
        if (held := part.held) is not None:
            name, chosen = f"hold_{part.name}", places[held]
            part.environment.command(name, "set_targets", name, chosen)
            part.targets = chosen

    def set_kinematic_pose(
        self, handle: int, translation: ArrayLike = _ZERO, angle: float = 0.0, about: ArrayLike | None = None
    ) -> None:
        self.set_kinematic_target(handle, self.rigid_motion(handle, translation, angle, about))

    def rigid_motion(
        self, handle: int, translation: ArrayLike = _ZERO, angle: float = 0.0, about: ArrayLike | None = None
    ) -> Array:
        """The rest shape, turned about the centre of its grid or its bounds, and then moved."""
        pivot = self._part(handle).center if about is None else np.array(point(about, "about"))
        cos, sin = np.cos(number(angle, "angle")), np.sin(angle)
        moved: Array = (self.rest_x(handle) - pivot) @ [[cos, sin], [-sin, cos]] + pivot
        return moved + point(translation, "translation")

    def set_collider_center(self, index: int, center: ArrayLike) -> None:
        """Before the first step it is put there. After that it is swept there, during the next step."""
        entry, place = entry_of(self._colliders, index, "collider"), point(center, "center")
        self._collider_places[index] = place
        if not any(environment.has_moved for environment in self._environments):
            return self._settle_colliders()
        for environment in self._environments:
            environment.command(entry["name"], "move_collider", entry["name"], place)

    def _settle_colliders(self) -> None:
        for index, place in self._collider_places.items():
            entry = self._colliders[index]
            entry["origin" if "origin" in entry else "center"] = place
            for environment in self._environments:
                environment.commands.pop(entry["name"], None)
        self._collider_places.clear()
        self._configure()

    # Placing

    def set_body_x(self, handle: int, x: ArrayLike, v: ArrayLike | None = None) -> None:
        """Its targets follow, so held nodes stay where they are put."""
        shape = self._part(handle).layout["nodes"].shape
        velocities = self.get_body_v(handle) if v is None else _core.numbers(v, "v", shape)
        self._place(self._part(handle), _core.numbers(x, "x", shape), velocities)
        self.set_kinematic_target(handle, x)

    def set_body_pose(
        self,
        handle: int,
        translation: ArrayLike = _ZERO,
        angle: float = 0.0,
        about: ArrayLike | None = None,
        velocity: ArrayLike = _ZERO,
        omega: float = 0.0,
    ) -> None:
        x = self.rigid_motion(handle, translation, angle, about)
        self.set_body_x(handle, x, _spin(x, self._centroid(handle, x), velocity, omega))

    def set_body_velocity(
        self, handle: int, velocity: ArrayLike = _ZERO, omega: float = 0.0, about: ArrayLike | None = None
    ) -> None:
        part, x = self._part(handle), self.get_body_x(handle)
        pivot = self._centroid(handle, x) if about is None else np.array(point(about, "about"))
        velocities = _spin(x, pivot, velocity, omega)
        if not self._records or part.environment.has_moved:
            return self._place(part, x, velocities)
        # The adjoint can go back only to a start that the scene itself describes.
        drift = np.average(velocities, axis=0, weights=part.masses)
        part.environment.launches[part.name] = {"velocity": drift.tolist(), "omega": float(omega)}
        part.environment.invalidate()

    def _centroid(self, handle: int, x: Array) -> Array:
        part = self._part(handle)
        weights = part.masses if part.entry.get("kind") != "kinematic" and part.solid is None else None
        return np.asarray(np.average(x, axis=0, weights=weights))

    def _place(self, part: Part, x: Array, v: Array) -> None:
        part.environment.simulation.set_nodes(part.name, x, v)
        part.environment.has_moved, part.environment.history = True, None

    def reset(self, env_ids: ArrayLike | None = None) -> None:
        """Returns all environments, or some, to rest. Actuators keep their commands."""
        for index in self._chosen("all" if env_ids is None else env_ids):
            self._environments[index].reset(self._records)
            for part in self.me.members(self._environments[index]):
                part.targets = None
        if env_ids is None:
            self.time = 0.0
            self._settle_colliders()


def _spin(x: Array, pivot: Array, velocity: ArrayLike, omega: float) -> Array:
    velocities: Array = point(velocity, "velocity") + number(omega, "omega") * (x - pivot)[:, ::-1] * [-1, 1]
    return velocities
