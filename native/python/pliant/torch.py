"""A rollout as a function that PyTorch can differentiate."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from . import _core
from ._checks import MAPPING, listed, nested, number, whole
from ._core import InputError
from ._warnings import warn_of_unconverged
from ._gradient import Rollout
from ._scene import Scene, Source
from .results import Array, Gradient

__all__ = ["Trajectory", "rollout"]


class Trajectory(NamedTuple):
    """Each tensor has a row for each step."""

    probes: dict[str, Tensor]
    positions: dict[str, Tensor]


def rollout(
    scene: Source,
    *,
    parameters: Mapping[str, Tensor] | None = None,
    fill: Mapping[str, Tensor] | None = None,
    commands: Mapping[str, Mapping[str, Tensor]] | None = None,
    positions: Iterable[str] = (),
    steps: int | None = None,
) -> Trajectory:
    """Runs a scene, and gives every probe and the `positions` of some bodies.

    `fill` has a value for each element of a body. `commands` go by actuator and key, with a row for each step. The
    keys "targets" and "forces" are per node, and a collider has the key "position". There are as many steps as the
    commands have rows, or else as the scene has.
    """
    MAPPING.check_given(parameters=parameters, fill=fill)
    whole(1).check_given(steps=steps)
    inputs: dict[tuple[str, ...], Tensor] = {("parameters", name): value for name, value in (parameters or {}).items()}
    inputs.update({("fill", body): values for body, values in (fill or {}).items()})
    inputs.update({("commands", name, key): rows for name, key, rows in nested(commands, "commands")})

    run = _Run(Scene(scene), list(inputs), listed(positions, "positions"), steps)
    tensors = [_tensor(value, place) for place, value in inputs.items()]
    outputs = iter(_Function.apply(run, *tensors))
    warn_of_unconverged(run.rollout.statistics["unconverged_steps"])
    return Trajectory(dict(zip(run.probes, outputs)), dict(zip(run.bodies, outputs)))


def _label(place: tuple[str, ...]) -> str:
    return place[0] + "".join(f"[{name!r}]" for name in place[1:])


def _tensor(value: Any, place: tuple[str, ...]) -> Tensor:
    if isinstance(value, Tensor):
        return value
    try:
        if isinstance(value, (list, tuple)) and value:  # torch.tensor would cut the tensors in it from their graph
            return torch.stack([_tensor(row, place).to(torch.float64) for row in value])
        return torch.tensor(value, dtype=torch.float64)
    except (TypeError, ValueError, RuntimeError):
        raise InputError(f"{_label(place)} must be a tensor, or numbers in rows of one length.") from None


@dataclass
class _Run:
    scene: Scene
    places: list[tuple[str, ...]]  # of the inputs, in a Gradient
    bodies: list[str]
    steps: int | None

    def forward(self, inputs: list[Array]) -> list[Array]:
        commands = self._apply(inputs)
        self.rollout = Rollout(self.scene)
        self.probes = list(self.rollout.probes())
        steps = next(map(len, commands.values()), self.rollout.layout["steps"]) if self.steps is None else self.steps
        if steps < 1:
            raise InputError(f"a rollout needs at least one step, but has {steps}.")
        for place, rows in commands.items():
            _core.numbers(rows, _label(place), (steps, *rows.shape[1:]))

        readings = []
        for step in range(steps):
            for place, rows in commands.items():
                self._command(place, rows[step])
            self.rollout.step()
            readings.append([*self.rollout.probes().values(), *map(self.rollout.positions, self.bodies)])
        return [np.array(column) for column in zip(*readings)]

    def _apply(self, inputs: list[Array]) -> dict[tuple[str, ...], Array]:
        """Puts parameters and fills into the scene, and returns the commands."""
        commands = {}
        for place, values in zip(self.places, inputs):
            if place[0] == "parameters":
                self.scene.set_parameter(place[1], number(values, _label(place)))
            elif place[0] == "fill":
                names = [body.get("name") for body in self.scene.to_dict().get("bodies", [])]
                if place[1] not in names:
                    raise InputError(f"{_label(place)}: there is no such body. The scene has {names}.")
                self.scene.set(f"bodies[{names.index(place[1])}].fill", _core.numbers(values, _label(place), (-1,)))
            elif values.ndim == 0:
                raise InputError(f"{_label(place)} must have a row for each step, but is one number.")
            else:
                commands[place] = values
        return commands

    def _command(self, place: tuple[str, ...], value: Array) -> None:
        _, name, key = place
        simulation = self.rollout
        own = {"targets": simulation.set_targets, "forces": simulation.set_forces, "position": simulation.move_collider}
        try:
            own[key](name, value) if key in own else simulation.command(name, key, value)
        except InputError as error:
            raise InputError(f"{_label(place)}: {error}") from None

    def backward(self, grads: list[Array | None], wanted: list[bool]) -> list[Any]:
        def seeds(names: list[str], arrays: list[Array | None]) -> dict[str, dict[int, Array]]:
            return {
                name: {step: row for step, row in enumerate(rows, start=1) if row.any()}
                for name, rows in zip(names, arrays)
                if rows is not None
            }

        probes, positions = seeds(self.probes, grads), seeds(self.bodies, grads[len(self.probes) :])
        gradient = self.rollout.pull_back(probes=probes, positions=positions, progress=False)
        return [_entry(gradient, place) if is_wanted else None for place, is_wanted in zip(self.places, wanted)]


def _entry(gradient: Gradient, place: tuple[str, ...]) -> Any:
    if place[0] == "parameters" and place[1] in gradient["refused"]:
        raise InputError(gradient["refused"][place[1]])
    entry: Any = gradient
    for key in place:
        if key not in entry:
            raise InputError(f"{_label(place)} has no effect on the run, and so no derivative.")
        entry = entry[key]
    return entry


def _array(tensor: Tensor) -> Array:
    array: Array = tensor.detach().to("cpu", torch.float64).numpy()
    return array


class _Function(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, run: _Run, *inputs: Tensor) -> tuple[Tensor, ...]:
        ctx.run = run
        ctx.kinds = [{"dtype": tensor.dtype, "device": tensor.device} for tensor in inputs]
        ctx.set_materialize_grads(False)
        device = inputs[0].device if inputs else None
        return tuple(torch.tensor(array, device=device) for array in run.forward([_array(each) for each in inputs]))

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, *grads: Tensor | None) -> tuple[Tensor | None, ...]:
        arrays = [None if grad is None else _array(grad) for grad in grads]
        entries = zip(ctx.run.backward(arrays, ctx.needs_input_grad[1:]), ctx.kinds)
        return None, *(None if entry is None else torch.tensor(entry, **kind) for entry, kind in entries)
