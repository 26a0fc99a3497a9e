from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._checks import COUNT, TEXT, ArgType
from ._core import InputError, Monitor
from ._warnings import warn_of_scenes, warn_of_unconverged_in
from ._progress import Progress, monitored
from ._scene import Scene, Source
from ._simulation import Simulation, quiet_simulation
from .results import BatchResult, Score

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T", bound=Union[BatchResult, Score])
Backend = Literal["auto", "cpu", "cuda"]
# Takes scenes, a back end, a number of threads and a monitor, and gives a result for each scene.
Job = Callable[[Sequence[Scene], str, int, Monitor], list[T]]


def _scenes_of(sources: Iterable[Source]) -> list[Scene]:
    if isinstance(sources, (str, Mapping)) or not isinstance(sources, Iterable):
        raise TypeError("scenes must be a list of scenes. For copies of one, write [scene] * count.")
    sources = list(sources)
    # Copies of one scene are built once.
    distinct = {id(source): source for source in sources}
    opened = {key: Scene(source) for key, source in distinct.items()}
    return [opened[id(source)] for source in sources]


class Batch(_core.Batch):
    """Environments that step together, on CPU threads or on a GPU. Each has the bits that it has alone."""

    def __init__(self, scenes: Iterable[Source], *, backend: Backend = "auto", threads: int = 0) -> None:
        """A scene with a mistake becomes an environment that is not `ok`. With 0 threads, there is one a core."""
        self._start(scenes, backend, threads)
        warn_of_scenes([self.result(index)["warnings"] for index in range(len(self))])

    def _start(self, scenes: Iterable[Source], backend: Backend, threads: int) -> None:
        TEXT.check(backend=backend)
        COUNT.check(threads=threads)
        self._scenes = _scenes_of(scenes)
        super().__init__(self._scenes, backend, threads)
        self._options = {"backend": backend, "threads": threads}

    def __getitem__(self, index: int) -> Simulation:
        """The environment itself, not a copy. Raises its scene's InputError if it is invalid."""
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no environment {index}: the batch has {len(self)}.")
        return quiet_simulation(self._scenes[index], self, index % len(self))

    def __iter__(self) -> Iterator[Simulation]:
        return (self[index] for index in range(len(self)))

    def run(self, *, progress: Progress = None) -> list[BatchResult]:
        """Steps each environment until its scene's duration is reached."""

        def finish(monitor: Monitor) -> list[BatchResult]:
            self._run(monitor)
            return [self.result(index) for index in range(len(self))]

        results = monitored(finish, progress)
        warn_of_scenes([self[i].probe_warnings() if each["warnings"] else [] for i, each in enumerate(results)])
        warn_of_unconverged_in(results)
        return results

    def reset(self, environments: ArrayLike | None = None) -> None:
        """Returns all to the start, or those that a list of indices or a mask of booleans picks."""
        chosen = np.arange(len(self)) if environments is None else np.atleast_1d(environments)
        if chosen.dtype == bool and chosen.shape == (len(self),):
            chosen = np.flatnonzero(chosen)
        if chosen.ndim != 1 or (chosen.size and chosen.dtype.kind not in "iu"):
            raise InputError(f"environments must be indices, or {len(self)} booleans, but is {environments!r}.")
        self._reset(chosen.tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        valid = (index for index in range(len(self)) if self.result(index)["status"] != "invalid")
        return _thawed, (self._scenes, self._options, {index: self[index]._freeze() for index in valid})

    def __repr__(self) -> str:
        state = f"of {len(self)} on {self.backend}" if hasattr(self, "_options") else "that did not start"
        return f"<pliant.Batch {state}>"


def quiet_batch(scenes: Iterable[Source], *, backend: Backend, threads: int) -> Batch:
    """A batch whose scenes' warnings have been given already."""
    batch = Batch.__new__(Batch)
    batch._start(scenes, backend, threads)
    return batch


def _thawed(scenes: list[Scene], options: dict[str, Any], frozen: dict[int, bytes]) -> Batch:
    batch = quiet_batch(scenes, **options)
    for index, state in frozen.items():
        batch[index]._thaw(state)
    return batch


@dataclass(frozen=True)
class Executor:
    """Where scenes run: on this machine, or a chunk to a task on a Dask cluster."""

    backend: Backend
    threads: int
    cluster: Client | None
    chunk: int

    def __post_init__(self) -> None:
        TEXT.check(backend=self.backend)
        COUNT.check(threads=self.threads, chunk=self.chunk)
        ArgType("a Dask Client", lambda value: hasattr(value, "nthreads")).check_given(cluster=self.cluster)

    def work(self, job: Job[T], scenes: list[Scene], monitor: Monitor) -> list[T]:
        if self.cluster is None:
            return job(scenes, self.backend, self.threads, monitor)
        from ._cluster import map_on_cluster

        # A worker runs as many tasks at once as it has threads.
        task = partial(_task, job, self.backend, self.threads or 1)
        return map_on_cluster(self.cluster, task, scenes, self.chunk, monitor)

    def monitored(self, job: Job[T], sources: Iterable[Source], progress: Progress) -> list[T]:
        scenes = _scenes_of(sources)
        unit = "scene" if self.cluster else "step"
        results = monitored(lambda monitor: self.work(job, scenes, monitor), progress, unit)
        warn_of_scenes([result["warnings"] for result in results])
        warn_of_unconverged_in(results)
        return results


# Module-level functions, so that they can be pickled.


def _task(job: Job[T], backend: str, threads: int, scenes: Sequence[Scene]) -> list[T]:
    return job(scenes, backend, threads, Monitor())


def _run_job(scenes: Sequence[Scene], backend: str, threads: int, monitor: Monitor) -> list[BatchResult]:
    return _core.run_batch(scenes, backend, threads, monitor)


def _score_job(
    objective: str, gradients: bool, scenes: Sequence[Scene], backend: str, threads: int, monitor: Monitor
) -> list[Score]:
    return _core.score_batch(scenes, objective, gradients, backend, threads, monitor)


def score_job(objective: str, *, gradients: bool) -> Job[Score]:
    TEXT.check(objective=objective)
    return partial(_score_job, objective, gradients)


def run_batch(
    scenes: Iterable[Source],
    *,
    backend: Backend = "auto",
    threads: int = 0,
    cluster: Client | None = None,
    chunk: int = 0,
    progress: Progress = None,
) -> list[BatchResult]:
    """Runs any number of scenes to their ends, holding only as many at a time as fit in memory.

    With a Dask client as `cluster`, each task takes `chunk` scenes and `threads` threads, by default one.
    """
    return Executor(backend, threads, cluster, chunk).monitored(_run_job, scenes, progress)


def score_batch(
    scenes: Iterable[Source],
    objective: str,
    *,
    backend: Backend = "auto",
    threads: int = 0,
    cluster: Client | None = None,
    chunk: int = 0,
    progress: Progress = None,
) -> list[Score]:
    """As run_batch, with the value of an objective for each scene."""
    return Executor(backend, threads, cluster, chunk).monitored(score_job(objective, gradients=False), scenes, progress)


def gradient_batch(
    scenes: Iterable[Source],
    objective: str,
    *,
    threads: int = 0,
    cluster: Client | None = None,
    chunk: int = 0,
    progress: Progress = None,
) -> list[Score]:
    """As score_batch, with each objective's gradient. It runs on the CPU."""
    return Executor("cpu", threads, cluster, chunk).monitored(score_job(objective, gradients=True), scenes, progress)
