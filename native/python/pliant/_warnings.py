"""The warnings that come with the results of runs and searches."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ._checks import warn
from .results import BatchResult, Score

_MORE_ITERATIONS = 'Leave out solver.max_iterations and "pncg", and a step is cut until it converges.'


def _among(indices: list[int], count: int) -> str:
    """Which scenes of a batch a warning is about."""
    if count == 1:
        return ""
    return f"scene {indices[0]}{f' and {len(indices) - 1:,} more' if len(indices) > 1 else ''}: "


def warn_of_scenes(warnings: Sequence[Sequence[str]]) -> None:
    """Takes each scene's warnings. Designs mostly share them but for the numbers, so each kind is given once."""
    kinds: dict[tuple[str, str], tuple[str, list[int]]] = {}
    for index, own in enumerate(warnings):
        seen = set()
        for warning in own:
            place, _, words = warning.partition(": ")
            kind = place, re.sub(r"[-+.,\d]", "", words)
            if kind in seen:  # within one scene, every warning is about something else
                kind = place, words
            seen.add(kind)
            kinds.setdefault(kind, (warning, []))[1].append(index)
    for warning, indices in kinds.values():
        warn(_among(indices, len(warnings)) + warning)


def warn_of_unconverged(count: int, steps: str = "the steps") -> None:
    if count:
        warn(f"{count} of {steps} ran out of iterations. {_MORE_ITERATIONS}")


def warn_of_unconverged_in(results: Sequence[BatchResult | Score]) -> None:
    if indices := [index for index, result in enumerate(results) if result["unconverged_steps"]]:
        warn(f"{_among(indices, len(results))}some steps ran out of iterations. {_MORE_ITERATIONS}")
