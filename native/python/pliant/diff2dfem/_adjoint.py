from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._checks import MAPPING, SceneWarning
from .._core import InputError
from .._gradient import Rollout
from ..results import Array
from ._environment import Environment
from ._mesh import indices, point
from ._model import Model


class Adjoint:
    """Derivatives by a density for each element, which scales its modulus. They go through everything in the model."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.n_tri = model.n_elements
        self.minres_calls = 0  # the steps that it has gone back through
        self._density = np.ones(self.n_tri)
        model._records = True
        for environment in model._environments:
            if not environment.has_moved:
                environment.history = []

    def set_density(self, rho: ArrayLike) -> None:
        """A value from 0 to 1 for each element of the model. Only soft ones use it."""
        density = _core.numbers(rho, "rho", (self.n_tri,))
        if np.any((density < 0) | (density > 1)):
            raise InputError(f"rho must be from 0 to 1, but goes from {density.min():g} to {density.max():g}.")
        for part in self._model._parts:
            if part.layout["kind"] == "soft":
                part.change(fill=density[part.elements].tolist())
        self._density = density

    def transient_adjoint(self, xs: Sequence[ArrayLike], seed: Mapping[int, ArrayLike], **_: object) -> Array:
        """dJ/d rho, from {step: dJ/dx}. `xs` are the positions of the run since the last reset, the start included.

        Contact is always differentiated and the solves are always tight, so further keywords change nothing.
        """
        model = self._model
        MAPPING.check(seed=seed)
        shape = (model.n_nodes, 2)
        weights = {step: _core.numbers(rows, f"seed[{step}]", shape) for step, rows in seed.items()}
        if any(environment.history is None for environment in model._environments):
            raise InputError(
                "this run cannot be differentiated: since the last reset() a body has been placed, or the density, dt "
                "or the model has changed, or it began before the adjoint was made."
            )
        is_last_run = all(len(environment.history or ()) == len(xs) - 1 for environment in model._environments)
        if not is_last_run or not np.allclose(
            _core.numbers(xs[-1], "xs[-1]", shape), model.get_x(), 0, 1e-3 * model.dx
        ):
            raise InputError("xs must be the positions at the start and after each step since the last reset().")
        self.minres_calls += len(xs) - 1
        return model.me.gather(lambda environment: self._backward(environment, weights), "triangles")

    def _backward(self, environment: Environment, weights: dict[int, Array]) -> Array:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", SceneWarning)  # finalize() has given them
            rollout = Rollout(environment.scene())
        for commands in environment.history or ():
            for command in commands:
                command(rollout)
            rollout.step()
        parts = self._model.me.members(environment)
        seeds = {part.name: {step: rows[part.nodes] for step, rows in weights.items()} for part in parts}
        by_fill = rollout.pull_back(positions=seeds, progress=False)["fill"]
        return np.concatenate([by_fill.get(part.name, np.zeros(len(part.layout["triangles"]))) for part in parts])

    def force_objective(self, x: ArrayLike, nodes: ArrayLike, direction: ArrayLike) -> tuple[float, Array, Array]:
        """J = direction · the elastic force on these nodes at x. Gives J, dJ/dx, and dJ/d rho at a fixed x."""
        model = self._model
        weights = np.zeros((model.n_nodes, 2))
        weights[indices(nodes, "nodes", model.n_nodes)] = point(direction, "direction")
        found = {
            environment: _core.weighted_force(posed, model.me.pick(environment, weights))
            for environment, posed in model._posed(model._environments, x).items()
        }
        shares = model.me.gather(lambda environment: found[environment][0], "triangles")
        # An element's force is in proportion to its modulus.
        least = model._stepping["min_fill"]
        explicit = shares * (1 - least) / (least + (1 - least) * self._density)
        return float(shares.sum()), model.me.gather(lambda environment: found[environment][1]), explicit
