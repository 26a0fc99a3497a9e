"""The part of a Model that is put together before finalize(): bodies and colliders."""

from __future__ import annotations

import os
from typing import TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from .._checks import COUNT, number, warn
from .._core import InputError
from ._environment import Environment
from ._mesh import Entry, check_mesh, mesh_form, pixel_form, point, solid_pixels
from ._part import Mesh, Part, entry_of
from .core.objects import Obj

Self = TypeVar("Self", bound="Bodies")
MAX_ITERATIONS = 2000  # in one step


class Bodies:
    def __init__(self, device: str = "cuda") -> None:
        """It runs on the CPU, whatever the device."""
        self.device = device
        self.mu = 0.5
        self.damping = 0.0
        self.epsv = 1e-3
        self.kappa: float | None = None
        self.body_kappa: float | None = None
        self.body_contact = "ipc"
        self.body_friction = 0.0
        self.rigid_young = 1e9
        self._mesh: Mesh | None = None
        self._dhat: float | None = None
        self._stepping: Entry = {
            "dt": 2e-3,
            "self_collision": True,
            "friction": True,
            "tolerance": 1e-4,
            "min_fill": 1e-3,
        }
        self._parts: list[Part] = []
        self._colliders: list[Entry] = []
        self._collider_places: dict[int, list[float]] = {}  # where they have been sent since the start
        self._environments: list[Environment] = []
        self._pieces: list[tuple[Part, int]] = []  # each rigid one, with an element of it

    # Bodies. Each call returns a handle.

    def add_soft_body(
        self,
        mask: ArrayLike,
        physical_size: ArrayLike,
        center: ArrayLike,
        E: ArrayLike | None = None,
        nu: float | None = None,
        density: float | None = None,
        env_id: int = 0,
        mu: float | None = None,
    ) -> int:
        """Row 0 of the mask is at the bottom. E may be a map, laid out as the mask is."""
        solid = solid_pixels(mask)
        form = pixel_form(solid, physical_size, center)
        return self._add(Part(form, {}, env_id, np.array(form["pixels"]["center"]), solid), E, nu, density, mu)

    def add_soft_mesh(
        self,
        vertices: ArrayLike,
        triangles: ArrayLike,
        E: ArrayLike | None = None,
        nu: float | None = None,
        density: float | None = None,
        env_id: int = 0,
        mu: float | None = None,
    ) -> int:
        """E may have a value for each triangle."""
        nodes = check_mesh(vertices, triangles)["vertices"]
        center = (nodes.min(axis=0) + nodes.max(axis=0)) / 2
        return self._add(Part(mesh_form(vertices, triangles), {}, env_id, center, None), E, nu, density, mu)

    def add_affine_body(
        self,
        mask: ArrayLike,
        physical_size: ArrayLike,
        center: ArrayLike,
        density: float | None = None,
        env_id: int = 0,
        *,
        mu: float | None = None,
    ) -> int:
        return self._make("rigid", self.add_soft_body(mask, physical_size, center, None, None, density, env_id, mu))

    def add_affine_mesh(
        self,
        vertices: ArrayLike,
        triangles: ArrayLike,
        density: float | None = None,
        env_id: int = 0,
        *,
        mu: float | None = None,
    ) -> int:
        return self._make("rigid", self.add_soft_mesh(vertices, triangles, None, None, density, env_id, mu))

    def add_kinematic_body(
        self, mask: ArrayLike, physical_size: ArrayLike, center: ArrayLike, env_id: int = 0, mu: float | None = None
    ) -> int:
        return self._make("kinematic", self.add_soft_body(mask, physical_size, center, env_id=env_id, mu=mu))

    def add_kinematic_mesh(
        self, vertices: ArrayLike, triangles: ArrayLike, env_id: int = 0, mu: float | None = None
    ) -> int:
        return self._make("kinematic", self.add_soft_mesh(vertices, triangles, env_id=env_id, mu=mu))

    def _add(self, part: Part, E: ArrayLike | None, nu: float | None, density: float | None, mu: float | None) -> int:
        if self._environments:
            raise RuntimeError("bodies are added before finalize().")
        COUNT.check(env_id=part.env)
        name = f"body{len(self._parts)}"
        # Diff_2D_FEM's elements are linear triangles, and its density scales only their modulus.
        part.entry.update(name=name, material=name, order=1, fill_keeps_mass=True, **_given(mu=mu))
        if E is not None and np.ndim(E):
            part.entry["E_scale"], E = part.per_element(E, "E").tolist(), 1.0
        part.material = _given(E=E, nu=nu, density=density)
        self._parts.append(part)
        return len(self._parts) - 1

    def _make(self, kind: str, handle: int) -> int:
        self._parts[handle].entry["kind"] = kind
        return handle

    # Colliders. Every environment has them all.

    def add_ground(self, height: float = 0.0, mu: float | None = None) -> int:
        return self.add_plane((0, 1), (0, number(height, "height")), mu)

    def add_plane(self, normal: ArrayLike, origin: ArrayLike, mu: float | None = None) -> int:
        return self._add_collider(mu, shape="plane", normal=point(normal, "normal"), origin=point(origin, "origin"))

    def add_disc(self, center: ArrayLike, radius: float, mu: float | None = None) -> int:
        return self.add_object("disc", center, radius, mu=mu)

    def add_object(
        self,
        kind: str,
        center: ArrayLike,
        rx: float,
        ry: float | None = None,
        corner_radius: float = 3e-3,
        mu: float | None = None,
    ) -> int:
        rx = number(rx, "rx")
        ry = rx if ry is None else number(ry, "ry")
        rounding = max(number(corner_radius, "corner_radius"), 0)
        box = {"shape": "box", "rx": rx, "ry": ry, "corner_radius": min(rounding, rx, ry)}
        forms = {
            "disc": {"shape": "disc", "radius": rx},
            "ellipse": {"shape": "ellipse", "rx": rx, "ry": ry},
            "box": box,
            "square": box,
            "triangle": {"shape": "triangle", "radius": rx, "corner_radius": min(rounding, rx / 2)},
        }
        if kind not in forms:
            raise InputError(f"kind must be one of {', '.join(forms)}, but is {kind!r}.")
        return self._add_collider(mu, center=point(center, "center"), **forms[kind])

    def _add_collider(self, mu: float | None, **keys: object) -> int:
        self._expect_still("colliders")
        friction = number(self.mu if mu is None else mu, "mu")
        self._colliders.append({"name": f"collider{len(self._colliders)}", "mu": friction, **keys})
        try:
            self._configure()
            self._check()
        except InputError:
            self._colliders.pop()
            self._configure()
            raise
        return len(self._colliders) - 1

    @property
    def colliders(self) -> list[Obj]:
        """For the functions of `core.objects`."""
        environment = self._part(0).environment
        return [Obj(environment.simulation, index, entry) for index, entry in enumerate(self._colliders)]

    # Building

    def finalize(self: Self) -> Self:
        """Checks the bodies and numbers their nodes. Actuators come after this."""
        if self._environments:
            return self
        used = {part.env for part in self._parts}
        if not used or len(used) <= max(used):
            raise InputError("a model needs a body in every environment, from env_id 0 up to the highest.")
        self._environments = [Environment() for _ in used]
        try:
            self._assemble()
        except BaseException:
            self._environments = []
            raise
        for warning in self._check():
            warn(warning)
        return self

    @property
    def me(self) -> Mesh:
        """The nodes and elements of all bodies."""
        self._expect_finalized()
        return cast(Mesh, self._mesh)

    def _check(self) -> list[str]:
        """Raises any mistake, and gives each warning once."""
        warnings: dict[str, str] = {}
        for index, environment in enumerate(self._environments):
            place = f"environment {index}: " if len(self._environments) > 1 else ""
            try:
                for warning in environment.layout["warnings"]:
                    warnings.setdefault(warning, place + warning)
            except InputError as error:
                error.args = (f"{place}{error}",)
                raise
        return list(warnings.values())

    def _assemble(self) -> None:
        for part in self._parts:
            part.environment = self._environments[part.env]
            parts = part.environment.parts
            part.index = len(parts["bodies"])
            parts["bodies"].append(part.entry)
            parts["materials"][part.name] = part.material
            if part.entry.get("kind") == "kinematic":
                parts["actuators"].append({"name": f"hold_{part.name}", "type": "hold", "body": part.name})
        self._configure()
        self._check()
        nodes = elements = 0
        for part in self._parts:
            part.nodes = slice(nodes, nodes := nodes + len(part.layout["nodes"]))
            part.elements = slice(elements, elements := elements + len(part.layout["triangles"]))
        self._pieces = [(part, 0) for part in self._parts if part.entry.get("kind") == "rigid"]
        self._mesh = Mesh(self._parts)

    def _step_with(self, **choices: object) -> None:
        """Takes an integrator's settings, unless they are refused."""
        before, self._stepping = self._stepping, {**self._stepping, **choices}
        try:
            self._configure()
            if self._stepping != before:
                self._check()
        except InputError:
            self._stepping = before
            self._configure()
            raise

    def _configure(self) -> None:
        """Brings every environment's scene up to date with the attributes, which may be assigned at any time."""
        stepping = self._stepping
        contact = _given(
            dhat=self._dhat,
            kappa=self.kappa,
            body_kappa=self.body_kappa,
            epsv=self.epsv,
            body_friction=self.body_friction,
        )
        settings: Entry = {
            **_given(dt=stepping["dt"], duration=stepping["dt"], damping=self.damping),
            "integrator": "euler",
            "contact": {
                "bodies": self.body_contact if stepping["self_collision"] else "off",
                "law": "diff2dfem",
                **contact,
            },
            "solver": {
                "max_iterations": MAX_ITERATIONS,
                "precision": os.environ.get("DIFF2DFEM_PRECISION", "double"),
                **_given(
                    tolerance=stepping["tolerance"], rigid_modulus=self.rigid_young, min_fill=stepping["min_fill"]
                ),
            },
            "colliders": [{**entry, "mu": entry["mu"] * stepping["friction"]} for entry in self._colliders],
        }
        for environment in self._environments:
            environment.configure(settings)

    def _expect_finalized(self) -> None:
        if not self._environments:
            raise RuntimeError("call finalize() first.")

    def _part(self, handle: int) -> Part:
        self._expect_finalized()
        return entry_of(self._parts, handle, "body")

    def _expect_still(self, things: str) -> None:
        if any(environment.has_moved for environment in self._environments):
            raise RuntimeError(f"{things} are added before anything moves. Call reset() first.")


def _given(**values: object) -> Entry:
    return {name: number(value, name) for name, value in values.items() if value is not None}
