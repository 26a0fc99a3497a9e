"""The Model, with its actuators. They are added after finalize(), and each call that adds one returns a handle."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._batch import Batch
from .._checks import number
from .._core import InputError
from ._environment import Environment
from ._mesh import Entry, indices, point
from ._motion import Motion
from ._part import Part, entry_of


@dataclass
class _Actuator:
    environment: Environment
    entry: Entry
    built_length: float = 0  # of a tendon

    def command(self, key: str, value: float) -> None:
        name = self.entry["name"]
        self.environment.command(f"{name}.{key}", "command", name, key, value)

    def read(self, probe: str) -> float:
        return float(self.environment.simulation.probe(f"{self.entry['name']}_{probe}"))


class Model(Motion):
    """Bodies and colliders, then `finalize()`, then constraints and actuators. An ImplicitIntegrator steps it."""

    def __init__(self, device: str = "cuda") -> None:
        super().__init__(device)
        self._gravity = (0.0, 0.0)
        self._actuators: dict[str, list[_Actuator]] = {"pressure": [], "tendon": [], "spring": [], "active": []}
        self._batch: Batch | None = None  # of its environments, once an integrator has made it

    def __getstate__(self) -> Entry:
        return {**vars(self), "_batch": None}

    def _add_actuator(self, kind: str, part: Part, probes: tuple[str, ...], **keys: object) -> int:
        handle = len(self._actuators[kind])
        name = f"{kind}{handle}"
        entry: Entry = {"name": name, "type": kind, "body": part.name, **keys}
        with part.environment.editing() as parts:
            parts["actuators"].append(entry)
            parts["probes"] += [{"name": f"{name}_{probe}", "type": probe, "actuator": name} for probe in probes]
        self._actuators[kind].append(_Actuator(part.environment, entry))
        return handle

    def _actuator(self, kind: str, handle: int) -> _Actuator:
        return entry_of(self._actuators[kind], handle, f"{kind} actuator")

    def add_affine_region(self, handle: int, region: ArrayLike) -> int:
        """Makes part of a soft body rigid: pixels of its mask, or triangles of its mesh."""
        part = self._part(handle)
        self._expect_still("rigid regions")
        elements = part.select(region)
        part.change(regions=[*part.entry.get("regions", []), {"elements": elements, "rigid": True}])
        self._pieces.append((part, elements["indices"][0]))
        return len(self._pieces) - 1

    # Loads

    @property
    def gravity(self) -> tuple[float, float]:
        return self._gravity

    @gravity.setter
    def gravity(self, value: ArrayLike) -> None:
        x, y = point(value, "gravity")
        self._gravity = x, y
        for environment in self._environments:
            environment.command("gravity", "set_gravity", self._gravity)

    def _assemble(self) -> None:
        super()._assemble()
        if any(self._gravity):
            self.gravity = self._gravity

    def set_external_force(self, handle: int, force: ArrayLike) -> None:
        """A row for each node of the body, in N/m. It acts until it is changed."""
        part = self._part(handle)
        forces, name = _core.numbers(force, "force", part.layout["nodes"].shape), f"force_{part.name}"
        if all(entry["name"] != name for entry in part.environment.parts["actuators"]):
            with part.environment.editing() as parts:
                parts["actuators"].append({"name": name, "type": "force", "body": part.name, "force": [0, 0]})
        part.environment.command(name, "set_forces", name, forces)

    # Pressure

    def add_pressure_chamber(self, handle: int, at: ArrayLike) -> int:
        return self._add_actuator("pressure", self._part(handle), ("chamber_area",), pressure=0, at=point(at, "at"))

    def add_pressure_chambers(self, handle: int, min_pixels: int = 1) -> list[int]:
        """One for each closed void, from the bottom up and then from the left."""
        part = self._part(handle)
        least = 0 if part.solid is None else (min_pixels - 0.5) * math.prod(self.pixel_size(handle))
        chambers = [chamber for chamber in part.layout["chambers"] if chamber["area"] > least]
        walls = [part.layout["nodes"][chamber["loops"][0]] for chamber in chambers]
        walls.sort(key=lambda wall: min((y, x) for x, y in wall))
        # Just off the wall's first edge, on the side away from the material.
        insides = [(a + b) / 2 + 1e-3 * (b - a)[::-1] * [1, -1] for a, b, *_ in walls]
        return [self.add_pressure_chamber(handle, inside) for inside in insides]

    def add_ambient_pressure(self, handle: int) -> int:
        return self._add_actuator("pressure", self._part(handle), ("chamber_area",), pressure=0, ambient=True)

    def set_pressure(self, chamber: int, pressure: float) -> None:
        self._actuator("pressure", chamber).command("pressure", number(pressure, "pressure"))

    def chamber_area(self, chamber: int) -> float:
        return self._actuator("pressure", chamber).read("chamber_area")

    def _snapped(self, handle: int, places: ArrayLike) -> list[list[float]]:
        """Diff_2D_FEM attaches to the nearest node, the lowest of equals. A place far off is left to be refused."""
        layout = self._part(handle).layout
        nodes = layout["nodes"]
        corners = nodes[layout["triangles"]]
        reach = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max()
        rounding = 1e-13 * np.abs(nodes).max()
        snapped = []
        for place in np.reshape(places, (-1, 2)):
            distances = np.linalg.norm(nodes - place, axis=1)
            nearest = nodes[np.argmax(distances <= distances.min() + rounding)]
            snapped.append((nearest if distances.min() <= reach else place).tolist())
        return snapped

    # Tendons

    def add_tendon(
        self,
        handle: int,
        through: ArrayLike | None = None,
        nodes: ArrayLike | None = None,
        stiffness: float | None = None,
    ) -> int:
        """It is under tension control, or with a stiffness under length control."""
        part = self._part(handle)
        rest = part.layout["nodes"]
        if (through is None) == (nodes is None):
            raise InputError("give a tendon either `through`, its points, or `nodes`.")
        points = (
            _core.numbers(through, "through", (-1, 2)) if nodes is None else rest[indices(nodes, "nodes", len(rest))]
        )
        snapped = self._snapped(handle, points)
        control = {"tension": 0.0} if stiffness is None else {"stiffness": number(stiffness, "stiffness")}
        tendon = self._add_actuator("tendon", part, ("length", "tension"), through=snapped, **control)
        eyelets = rest[part.environment.layout["actuators"][-1]["nodes"]]
        self._actuator("tendon", tendon).built_length = float(np.linalg.norm(np.diff(eyelets, axis=0), axis=1).sum())
        return tendon

    def set_tendon_tension(self, tendon: int, tension: float) -> None:
        self._actuator("tendon", tendon).command("tension", number(tension, "tension"))

    def set_tendon_length(self, tendon: int, length: float) -> None:
        cable = self._actuator("tendon", tendon)
        cable.command("reel", cable.built_length - number(length, "length"))

    def tendon_length(self, tendon: int) -> float:
        return self._actuator("tendon", tendon).read("length")

    def tendon_tension(self, tendon: int) -> float:
        return self._actuator("tendon", tendon).read("tension")

    # Active material

    def add_active_region(self, handle: int, region: ArrayLike, fiber: ArrayLike | None = None) -> int:
        """The fibre is an angle or a direction. Without one, the region swells alike in all directions."""
        part = self._part(handle)
        if fiber is not None and np.ndim(fiber):
            x, y = point(fiber, "fiber")
            fiber = math.atan2(y, x)
        along = {} if fiber is None else {"fiber": number(fiber, "fiber")}
        return self._add_actuator("active", part, (), elements=part.select(region), stretch=1, **along)

    def set_activation(self, region: int, stretch: float, transverse: float = 1.0) -> None:
        active, across = self._actuator("active", region), number(transverse, "transverse")
        if across <= 0:
            raise InputError(f"transverse must be above 0, but is {across}.")
        active.command("stretch", number(stretch, "stretch"))
        if "fiber" in active.entry:
            active.command("transverse", across)

    # Springs and pins

    def add_spring(
        self,
        handle_a: int,
        point_a: ArrayLike,
        handle_b: int | None = None,
        point_b: ArrayLike | None = None,
        stiffness: float | None = None,
        rest_length: float | None = None,
    ) -> int:
        """To another body, or without one to a point of the world, by default where the first end is."""
        part, start = self._part(handle_a), self._snapped(handle_a, point(point_a, "point_a"))[0]
        end: Entry = {"at": start if point_b is None else point(point_b, "point_b")}
        if handle_b is not None:
            if self._part(handle_b).env != part.env:
                raise InputError(f"bodies {handle_a} and {handle_b} are in different environments.")
            far = self._snapped(handle_b, point(point_a if point_b is None else point_b, "point_b"))[0]
            end = {"at": far, "body": self._part(handle_b).name}
        keys = {"stiffness": number(self.rigid_young if stiffness is None else stiffness, "stiffness")}
        if rest_length is not None:
            keys["length"] = number(rest_length, "rest_length")
        return self._add_actuator("spring", part, ("length", "tension"), at=start, to=end, **keys)

    def add_pin(self, handle: int, point: ArrayLike, *, stiffness: float | None = None) -> int:
        """Keeps the nearest node in place, free to turn. Its handle is a spring's."""
        return self.add_spring(handle, point, stiffness=stiffness)

    def set_spring_length(self, spring: int, length: float) -> None:
        self._actuator("spring", spring).command("length", number(length, "length"))

    def spring_force(self, spring: int) -> tuple[float, float]:
        """Its tension, and its length."""
        return self._actuator("spring", spring).read("tension"), self._actuator("spring", spring).read("length")
