"""Checks of arguments other than arrays, which `_core.numbers` checks, and the warning class."""

from __future__ import annotations

import reprlib
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from ._core import InputError, numbers


class SceneWarning(UserWarning):
    """Something that may make a result inaccurate, with its cure."""


def warn(message: str) -> None:
    """Points to the user's own line, however deep in the package the warning arose."""
    frame, level = sys._getframe(), 1
    while frame.f_back and str(frame.f_globals.get("__package__")).partition(".")[0] == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SceneWarning, stacklevel=level)


class ArgType(NamedTuple):
    """What an argument may be. `COUNT.check(threads=threads)` raises an InputError that names it."""

    description: str
    admits: Callable[[Any], bool]

    def check(self, /, **arguments: object) -> None:
        for name, value in arguments.items():
            if not self.admits(value):
                raise InputError(f"{name} must be {self.description}, but is {reprlib.repr(value)}.")

    def check_given(self, /, **arguments: object) -> None:
        """For those that may also be None."""
        self.check(**{name: value for name, value in arguments.items() if value is not None})


def whole(least: int, most: int = 2**31 - 1) -> ArgType:
    description = f"a whole number from {least:,} to {most:,}"
    return ArgType(description, lambda value: isinstance(value, Integral) and least <= int(value) <= most)


def real(least: float, most: float) -> ArgType:
    description = f"a number from {least:,} to {most:,}"
    return ArgType(description, lambda value: isinstance(value, Real) and least <= float(value) <= most)


COUNT = whole(0)
TEXT = ArgType("a string", lambda value: isinstance(value, str))
FLAG = ArgType("True or False", lambda value: isinstance(value, (Integral, np.bool_)))
FUNCTION = ArgType("a function", callable)
MAPPING = ArgType("a dict", lambda value: isinstance(value, Mapping))


def number(value: object, name: str) -> float:
    return float(numbers(value, name, ()))


def listed(texts: str | Iterable[str], name: str) -> list[str]:
    """One string stands for a list of one."""
    entries = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    if not all(map(TEXT.admits, entries)):
        raise InputError(f"{name} must be a string or a list of strings, but is {reprlib.repr(texts)}.")
    return entries


def nested(entries: Mapping[Any, Mapping[Any, Any]] | None, name: str) -> list[tuple[str, Any, Any]]:
    """The outer key, the inner key and the value of everything in a dict of dicts."""
    MAPPING.check_given(**{name: entries})
    MAPPING.check(**{f"{name}[{outer!r}]": inner for outer, inner in (entries or {}).items()})
    return [(str(outer), key, value) for outer, inner in (entries or {}).items() for key, value in inner.items()]
