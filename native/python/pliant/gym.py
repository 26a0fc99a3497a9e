"""Any scene as a Gymnasium environment: actuators are actions, probes are observations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from numbers import Integral
from typing import Any, Optional

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._batch import Backend, Batch
from ._checks import FUNCTION, MAPPING, TEXT, ArgType, listed, whole
from ._controls import Controls
from ._core import InputError, Objective
from ._pictures import draw
from ._scene import Scene, Source
from ._simulation import Simulation
from .results import Array

__all__ = ["Env", "VectorEnv"]

Flags = NDArray[np.bool_]
OnReset = Optional[Callable[[Simulation, np.random.Generator], object]]
_SEED = ArgType("a whole number from 0 up", lambda value: isinstance(value, Integral) and int(value) >= 0)


class _Task:
    """What both kinds of environment do, on a batch."""

    def __init__(
        self,
        batch: Batch,
        *,
        reward: str,
        actions: Mapping[str, ArrayLike] | None = None,
        observations: Iterable[str] | None = None,
        terminate: str | None = None,
        steps_per_action: int = 1,
        max_episode_steps: int | None = None,
        on_reset: OnReset = None,
    ) -> None:
        TEXT.check(reward=reward)
        TEXT.check_given(terminate=terminate)
        MAPPING.check_given(actions=actions)
        FUNCTION.check_given(on_reset=on_reset)
        whole(1).check(steps_per_action=steps_per_action)
        if max_episode_steps == -1:  # which is how gymnasium.make is told that there is no limit
            max_episode_steps = None
        whole(1).check_given(max_episode_steps=max_episode_steps)
        self.most_actions = max_episode_steps or np.inf
        self.actions_taken = np.zeros(len(batch), int)
        self.batch = batch
        self.reward, self.terminate = reward, terminate
        self._attach()
        self.controls = Controls(self.simulations[0], actions)
        self.observed = listed(self.simulations[0].probes() if observations is None else observations, "observations")
        self.steps_per_action = steps_per_action
        self.on_reset = on_reset
        ends = {scene: _last_moment(scene) for scene in set(batch._scenes)}
        self.ends = np.array([ends[scene] for scene in batch._scenes])

        self.action_space = Box(-1, 1, (len(self.controls),), np.float32)
        largest = float(np.finfo(np.float32).max)
        self.observation_space = Box(-largest, largest, self.observe().shape[1:], np.float64)

    def _attach(self) -> None:
        self.simulations = list(self.batch)
        self.rewards = [Objective(simulation, self.reward) for simulation in self.simulations]
        self.endings = [Objective(simulation, self.terminate) for simulation in self.simulations if self.terminate]
        self.means = [objective for objective in self.rewards + self.endings if objective.averages]

    def __getstate__(self) -> dict[str, Any]:
        """What refers to the batch is made anew, so that it refers to the copy."""
        return {**vars(self), **dict.fromkeys(("simulations", "rewards", "endings", "means"))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._attach()

    def observe(self) -> Array:
        columns = [self.batch.times if name == "t" else self.batch.probe(name) for name in self.observed or ["t"]]
        return np.column_stack(columns)

    def reset(self, chosen: Flags, randoms: Sequence[np.random.Generator]) -> None:
        self.batch.reset(chosen)
        self.actions_taken[chosen] = 0
        if self.on_reset:
            for index in np.flatnonzero(chosen):
                self.on_reset(self.simulations[index], randoms[index])

    def step(self, actions: Array) -> tuple[Array, Flags, Flags, list[str]]:
        """The rewards, what has terminated, what is out of time, and the error of each that has failed."""
        self.controls.apply(self.batch, actions)
        for objective in self.means:
            objective.forget()
        for count in [1] * self.steps_per_action if self.means else [self.steps_per_action]:
            self.batch.step(count)
            for objective in self.means:
                objective.observe()

        failed = ~self.batch.ok
        rewards = np.array([objective.value for objective in self.rewards])
        if not np.isfinite(rewards).all():
            raise InputError(f"reward is not finite in environment {np.flatnonzero(~np.isfinite(rewards))[0]}.")
        terminated = failed | [objective.value > 0 for objective in self.endings] if self.endings else failed
        errors = [self.batch.result(index)["error"] if flag else "" for index, flag in enumerate(failed)]
        self.actions_taken += 1
        return rewards, terminated, (self.batch.times > self.ends) | (self.actions_taken >= self.most_actions), errors

    def render(self) -> list[NDArray[np.uint8]]:
        return [draw(each, width=480, height=360).pixels() for each in self.simulations]


def _last_moment(scene: Scene) -> float:
    layout = scene.layout()
    return (layout["steps"] - 0.5) * layout["dt"]


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise InputError(f'render_mode must be None or "rgb_array", but is {render_mode!r}.')
    return render_mode


class Env(gymnasium.Env[Array, NDArray[np.float32]]):
    """An episode is one run of the scene.

    reward: an expression of probes, as an objective is. Its `mean` is over the steps of one action.
    actions: the commands and their ranges, as {"cable.tension": (0, 100)}. An action from -1 to 1 spans each.
    observations: the names of probes, and "t". By default, every probe.
    terminate: an expression that ends the episode when it is above zero. A failed step ends it too.
    steps_per_action: how many steps each action is held for.
    max_episode_steps: the number of actions after which an episode is truncated, if the scene has not ended before.
    on_reset: is given the simulation and the random generator at each reset, to pose it or set parameters.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}

    def __init__(self, scene: Source, *, render_mode: str | None = None, **task: Any) -> None:
        self.render_mode = _checked_mode(render_mode)
        self._task = _Task(Batch([scene], backend="cpu", threads=1), **task)
        self.action_space = self._task.action_space
        self.observation_space = self._task.observation_space

    @property
    def action_ranges(self) -> dict[str, Array]:
        """A copy of each command's (low, high)."""
        return deepcopy(self._task.controls.ranges)

    @property
    def simulation(self) -> Simulation:
        return self._task.simulations[0]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._task.reset(np.ones(1, bool), [self.np_random])
        return self._task.observe()[0], {}

    def step(self, action: ArrayLike) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        actions = _core.numbers(action, "action", self._task.action_space.shape)
        rewards, terminated, truncated, errors = self._task.step(actions[None])
        info = {"error": errors[0]} if errors[0] else {}
        return self._task.observe()[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        return self._task.render()[0] if self.render_mode else None


class VectorEnv(gymnasium.vector.VectorEnv[Array, NDArray[np.float32], Any]):
    """`num_envs` copies of a scene, or a list of scenes with the same actuators and probes, as one batch.

    It takes the keywords of Env. `reset(options={"reset_mask": mask})` resets only some.
    """

    def __init__(
        self,
        scene: Source | Sequence[Source],
        num_envs: int | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        backend: Backend = "auto",
        threads: int = 0,
        render_mode: str | None = None,
        **task: Any,
    ) -> None:
        whole(1).check_given(num_envs=num_envs)
        scenes: list[Any] = list(scene) if isinstance(scene, (list, tuple)) else [scene] * (num_envs or 1)
        if not scenes:
            raise InputError("the list of scenes is empty.")
        if num_envs not in (None, len(scenes)):
            raise InputError(f"num_envs is {num_envs}, but there are {len(scenes)} scenes.")
        self.render_mode = _checked_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**Env.metadata, "autoreset_mode": self.autoreset_mode}
        self.batch = Batch(scenes, backend=backend, threads=threads)
        self._task = _Task(self.batch, **task)
        self.num_envs = len(scenes)
        self.single_action_space = self._task.action_space
        self.single_observation_space = self._task.observation_space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._ended = np.zeros(self.num_envs, bool)
        self._randoms = [seeding.np_random()[0] for _ in scenes]

    @property
    def action_ranges(self) -> dict[str, Array]:
        """A copy of each command's (low, high)."""
        return deepcopy(self._task.controls.ranges)

    def _seeds(self, seed: int | Iterable[int | None] | None) -> list[int | None]:
        if not isinstance(seed, Iterable):
            _SEED.check_given(seed=seed)
            return [None if seed is None else int(seed) + index for index in range(self.num_envs)]
        seeds = list(seed)
        if len(seeds) != self.num_envs:
            raise InputError(f"seed must be one number, or {self.num_envs} of them, but has {len(seeds)}.")
        _SEED.check_given(**{f"seed[{index}]": each for index, each in enumerate(seeds)})
        return [None if each is None else int(each) for each in seeds]

    def reset(
        self, *, seed: int | Iterable[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """As in Gymnasium's SyncVectorEnv, each has a seed of its own, and one number stands for it and the next."""
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.dtype != bool or chosen.shape != (self.num_envs,):
            raise InputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        seeds = self._seeds(seed)
        super().reset(seed=seeds[0])
        for index in np.flatnonzero(chosen):
            if seeds[index] is not None:
                self._randoms[index] = seeding.np_random(seeds[index])[0]
        self._task.reset(chosen, self._randoms)
        self._ended &= ~chosen
        return self._task.observe(), {}

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Flags, Flags, dict[str, Any]]:
        checked = _core.numbers(actions, "actions", (self.num_envs, len(self._task.controls)))
        rewards, terminated, truncated, errors = self._task.step(checked)
        # Those that ended in the last step ignore this one's action.
        restarting = self._ended & (self.autoreset_mode == AutoresetMode.NEXT_STEP)
        rewards[restarting] = terminated[restarting] = truncated[restarting] = 0
        self._ended = terminated | truncated

        infos: dict[str, Any] = {}
        for index in np.flatnonzero(terminated):
            if errors[index]:
                infos = self._add_info(infos, {"error": errors[index]}, int(index))
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            restarting, last = self._ended, self._task.observe()
            for index in np.flatnonzero(restarting):
                infos = self._add_info(infos, {"final_obs": last[index], "final_info": {}}, int(index))
        if restarting.any():
            self._task.reset(restarting, self._randoms)
        return self._task.observe(), rewards, terminated, truncated, infos

    def render(self) -> Any:
        return tuple(self._task.render()) if self.render_mode else None


gymnasium.register("pliant/Scene-v0", entry_point="pliant.gym:Env", vector_entry_point="pliant.gym:VectorEnv")
