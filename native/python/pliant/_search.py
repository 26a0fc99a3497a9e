"""Searches for a better design (docs/optimising.md)."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Optional, Union

from . import _core
from ._batch import Backend, Executor, Job, score_job
from ._checks import COUNT, FUNCTION, TEXT, listed, number, warn, whole
from ._core import InputError, Monitor
from ._warnings import warn_of_unconverged
from ._progress import Progress, monitored
from ._scene import Scene, Source, encoded
from .results import Array, Score, SearchResult

if TYPE_CHECKING:
    from distributed import Client

Method = Literal["auto", "lbfgs", "mma", "cmaes", "genetic"]
Existing = Literal["refuse", "resume", "overwrite"]
Callback = Optional[Callable[[SearchResult], object]]
Variables = Union[str, Iterable[str], Mapping[str, Iterable[Optional[float]]]]
_Range = tuple[str, Optional[float], Optional[float], Optional[float]]


def optimize(
    design: Source | Callable[[Array], Source],
    vary: Variables,
    *,
    minimize: str | None = None,
    maximize: str | None = None,
    method: Method = "auto",
    evaluations: int = 0,
    population: int = 0,
    seed: int = 1,
    history: str | os.PathLike[str] = "",
    existing: Existing = "refuse",
    callback: Callback = None,
    backend: Backend = "auto",
    threads: int = 0,
    cluster: Client | None = None,
    chunk: int = 0,
    progress: Progress = None,
) -> SearchResult:
    """Varies parameters of a scene, or the array that a function makes a scene of.

    `vary` names the variables, or maps each to (min, max) or (min, max, start). What is left out or None is the
    parameter's own. A function may raise InputError for a design that it cannot make. `history` is a CSV file that
    takes a row for each evaluation, and `callback` is told where the search stands after each generation.
    """
    objective = _objective(minimize, maximize)
    executor = Executor(backend, threads, cluster, chunk)
    TEXT.check(method=method)
    COUNT.check(population=population)
    whole(0, 2**64 - 1).check(seed=seed)
    if cluster is not None and method in ("lbfgs", "mma"):
        raise InputError('only the methods "cmaes" and "genetic" have a population to spread over a cluster.')
    subject = (lambda values: Scene(design(values))) if callable(design) else Scene(design)
    ranges = _ranges(vary)
    settings = _settings(evaluations, history, existing, callback)
    settings.update(method=method, population=population, seed=seed, backend=backend, threads=threads)

    def search(monitor: Monitor) -> SearchResult:
        if cluster is not None:
            score = partial(_score_at, executor, score_job(objective, gradients=False), monitor)
            settings.update(score=score, method="cmaes" if method == "auto" else method)
        return _core.optimize(subject, objective, maximize is not None, ranges, settings, monitor)

    return _run_search(search, subject if isinstance(subject, Scene) else None, progress)


def optimize_fill(
    scene: Source,
    body: str,
    *,
    minimize: str | None = None,
    maximize: str | None = None,
    volume: float = 0.5,
    radius: float = 0,
    evaluations: int = 0,
    history: str | os.PathLike[str] = "",
    existing: Existing = "refuse",
    callback: Callback = None,
    progress: Progress = None,
) -> SearchResult:
    """Topology optimisation: varies each element's fill, with at most the share `volume` of the body filled.

    `radius` is that of the density filter, by default two and a half elements.
    """
    goal = _objective(minimize, maximize), maximize is not None
    TEXT.check(body=body)
    limits = number(volume, "volume"), number(radius, "radius")
    settings = _settings(evaluations, history, existing, callback)
    start = Scene(scene)
    return _run_search(partial(_core.optimize_fill, start, *goal, body, *limits, settings), start, progress)


def _run_search(search: Callable[[Monitor], SearchResult], start: Scene | None, progress: Progress) -> SearchResult:
    """Gives the start's warnings before the search, and the best design's after it."""
    known = start.layout()["warnings"] if start else []
    for warning in known:
        warn(warning)
    result = monitored(lambda monitor: _finished(search(monitor)), progress, "design")
    for warning in result["warnings"] or result["scene"].layout()["warnings"]:
        if warning not in known:
            warn(f"in the best design, {warning}")
    warn_of_unconverged(result["unconverged_steps"], "the best design's steps")
    if result["why_stalled"]:
        warn(result["why_stalled"])
    return result


def _objective(minimize: str | None, maximize: str | None) -> str:
    if (minimize is None) == (maximize is None):
        raise InputError("give one objective, as either minimize= or maximize=.")
    TEXT.check_given(minimize=minimize, maximize=maximize)
    return minimize or maximize or ""


def _ranges(vary: Variables) -> list[_Range]:
    if not isinstance(vary, Mapping):
        return [(name, None, None, None) for name in listed(vary, "vary")]
    ranges = []
    for name, given in vary.items():
        values = list(given) if isinstance(given, Iterable) else []
        if len(values) not in (2, 3):
            raise InputError(f"vary[{name!r}] must be (min, max) or (min, max, start), but is {given!r}.")
        low, high, start = (None if each is None else number(each, f"vary[{name!r}]") for each in [*values, None][:3])
        ranges.append((str(name), low, high, start))
    return ranges


def _settings(
    evaluations: int, history: str | os.PathLike[str], existing: Existing, callback: Callback
) -> dict[str, Any]:
    COUNT.check(evaluations=evaluations)
    TEXT.check(existing=existing)
    FUNCTION.check_given(callback=callback)
    return {
        "method": "auto",
        "evaluations": evaluations,
        "population": 0,
        "seed": 1,
        "backend": "auto",
        "threads": 0,
        "history": encoded(history, "history"),
        "existing": existing,
        "callback": lambda state: callback and callback(_finished(state)),
        "score": None,
    }


class _Generation(Monitor):
    """Passes on a search's cancel, but not the progress of one generation."""

    def __init__(self, search: Monitor) -> None:
        super().__init__()
        self._search = search

    def report(self, done: int, total: int, /) -> bool:
        return self._search.report(self._search.done, self._search.total)


def _score_at(executor: Executor, job: Job[Score], search: Monitor, scenes: list[_core.Scene]) -> list[Score]:
    return executor.work(job, [Scene(scene) for scene in scenes], _Generation(search))


def _finished(result: SearchResult) -> SearchResult:
    result["scene"] = Scene(result["scene"])
    return result
