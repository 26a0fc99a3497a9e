from __future__ import annotations

import math
from typing import Any, cast

import numpy as np

from .. import _core
from .._batch import Batch, quiet_batch
from .._checks import FLAG, number, real
from .._core import InputError, SolveError
from ..results import Array
from ._adjoint import Adjoint
from ._bodies import MAX_ITERATIONS
from ._environment import Environment
from ._model import Model
from ._part import entry_of

# These tune Diff_2D_FEM's conjugate gradients. Pliant's solver runs each step until it has converged.
_TUNING = """near_factor alpha_max area_shrink ccd_eta self_radius tol_x conv_check line_search n_backtrack ls_tol
rigid_modes iters_per_cfl max_iter_cap cg_restart""".split()


class ImplicitIntegrator:
    """Steps a Model by backward Euler, and reads its contacts."""

    def __init__(
        self,
        max_iter: int | None = None,
        eps: float | None = None,
        self_collision: bool = True,
        friction: bool = True,
        **tuning: object,
    ) -> None:
        """`friction` is that of colliders. An `eps` below 1e-8 tightens the solver's tolerance to its square root."""
        for name in tuning.keys() - _TUNING:
            raise TypeError(f"ImplicitIntegrator has no argument {name!r}.")
        real(0, 1).check_given(eps=eps)
        self.max_iter, self.eps = max_iter, eps
        self.self_collision, self.friction = self_collision, friction

    def simulate(self, model: Model, dt: float) -> None:
        """Takes one step in every environment."""
        self.attach(model, dt)
        batch, failures = cast(Batch, model._batch), []
        batch.step()
        for index, (environment, is_ok) in enumerate(zip(model._environments, batch.ok)):
            if is_ok:
                environment.note_step()
            else:
                failures.append(f"environment {index}: {batch.result(index)['error']}")
                environment.invalidate()  # so that a gentler command can be tried
        if failures:
            raise SolveError("\n".join(failures))
        model.time += dt

    def attach(self, model: Model, dt: float) -> None:
        """Builds the solver now, and not in the first step."""
        model._expect_finalized()
        if number(dt, "dt") <= 0:
            raise InputError(f"dt must be above 0, but is {dt}.")
        model._step_with(
            dt=float(dt),
            self_collision=self.self_collision,
            friction=bool(self.friction),
            tolerance=min(1e-4, math.sqrt(self.eps or 1)),
        )
        environments = model._environments
        if not all(environment.in_batch for environment in environments):
            model._batch = quiet_batch(
                [environment.scene() for environment in environments],
                backend="cpu" if model.device == "cpu" else "auto",
                threads=0 if len(environments) > 1 else 1,
            )
            for environment, simulation in zip(environments, model._batch):
                environment.adopt(simulation)
                environment.in_batch = True

    def adjoint(self, model: Model, dt: float, Emin: float = 1e-3) -> Adjoint:
        model._step_with(min_fill=number(Emin, "Emin"))
        self.attach(model, dt)
        return Adjoint(model)

    def stats(self, model: Model) -> dict[str, Any]:
        """Of the last step: each environment's iterations and convergence, and how far any held node lags."""
        model._expect_finalized()
        lag = 0.0
        for handle, part in enumerate(model._parts):
            if (held := part.held) is not None:
                targets = part.layout["nodes"][held] if part.targets is None else part.targets
                lag = max(lag, np.linalg.norm(model.get_body_x(handle)[held] - targets, axis=1).max())
        return {
            "iters": np.array([each.iterations for each in model._environments]),
            "converged": np.array([each.converged for each in model._environments]),
            "max_iter": MAX_ITERATIONS,
            "bc_lag": float(lag),
        }

    def cfl_number(self, model: Model, dt: float) -> float:
        """The most elements that a pressure wave crosses in a step. It does not set the cost of a step here."""
        stiffness, largest = model.me.lam + 2 * model.me.mu, 0.0
        for handle, part in enumerate(model._parts):
            size = (
                np.sqrt(2 * model.element_areas(handle).min()) if part.solid is None else min(model.pixel_size(handle))
            )
            speed = np.sqrt(stiffness[part.elements].max() / part.material.get("density", 1000))
            largest = max(largest, speed * dt / size)
        return float(largest)

    def contact_force(
        self,
        model: Model,
        handle: int | None = None,
        friction: bool = True,
        colliders: bool = True,
        bodies: bool = True,
    ) -> Array:
        """On each node of a body, or of the model."""

        FLAG.check(friction=friction, colliders=colliders, bodies=bodies)

        def read(environment: Environment) -> Array:
            return _core.contact_forces(environment.simulation, friction, colliders, bodies)[0]

        if handle is None:
            return model.me.gather(read)
        part = model._part(handle)
        return read(part.environment)[part.own_nodes]

    def body_contact_force(
        self, model: Model, handle: int, friction: bool = True, colliders: bool = True, bodies: bool = True
    ) -> Array:
        return np.asarray(self.contact_force(model, handle, friction, colliders, bodies).sum(axis=0))

    def collider_force(self, model: Model, index: int | None = None, friction: bool = True) -> Array:
        """A row for each environment: the force on one collider, or on all together."""
        FLAG.check(friction=friction)
        if index is not None:
            entry_of(model._colliders, index, "collider")
        forces = np.array(
            [_core.contact_forces(each.simulation, friction, True, False)[1] for each in model._environments]
        )
        return np.asarray(forces.sum(axis=1) if index is None else forces[:, index])
