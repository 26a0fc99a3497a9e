"""Fits a scene's parameters to measurements (docs/fitting.md)."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Optional, Protocol, Union, cast

import numpy as np

from . import _core
from ._checks import COUNT, MAPPING, ArgType, listed, number, warn
from ._core import InputError
from ._pictures import Picture
from ._progress import Progress, monitored
from ._scene import Scene, Setting, Source, encoded
from .results import FitResult


class _Columns(Protocol):
    """A dict of arrays, or a data frame."""

    def items(self) -> Iterable[tuple[Any, Any]]:
        ...


Table = Union[str, "os.PathLike[str]", _Columns]
Unknowns = Union[str, Iterable[str], Mapping[str, Optional[Iterable[Optional[float]]]]]
_Unknown = tuple[str, Optional[float], Optional[float], bool]
_TABLE = ArgType(
    "a file or a dict of columns", lambda value: isinstance(value, (str, os.PathLike)) or hasattr(value, "items")
)


class Data:
    """A table with maps of its own, such as `{"t": "t - 0.71 s", "load": "52 g"}`."""

    def __init__(self, table: Table, map: Mapping[str, Setting] | None = None) -> None:
        _TABLE.check(data=table)
        self._table, self._maps = table, _maps(map)

    def _read(self, position: int, shared_maps: list[str]) -> tuple[bytes, bytes, list[str]]:
        return *read_table(self._table, f"data[{position}]"), shared_maps + self._maps


def read_table(table: Table, argument: str) -> tuple[bytes, bytes]:
    """Its name and its CSV."""
    _TABLE.check(**{argument: table})
    if not isinstance(table, (str, os.PathLike)):
        return argument.encode(), _as_csv(table)
    path = encoded(table, argument)
    return path, _core.read_table_file(path)


def fit(
    scene: Source,
    data: Table | Data | Sequence[Table | Data],
    vary: Unknowns = (),
    *,
    each: Unknowns = (),
    map: Mapping[str, Setting] | None = None,
    ignore: str | Iterable[str] = (),
    start_time: float = 0,
    threads: int = 0,
    progress: Progress = None,
) -> FitResult:
    """Finds the values of parameters with which the scene follows measurements, as `pliant fit` does.

    A table is a CSV file, or a dict of columns with NaN for a gap. `vary` names the parameters, or maps each to
    (min, max); those of `each` are fitted for each table apart. `map` gives t, a probe or a parameter as an expression
    of columns. Without `vary` and `each`, the scene is only compared with the data.
    """
    COUNT.check(threads=threads)
    start = Scene(scene)
    given = list(data) if isinstance(data, Sequence) and not isinstance(data, str) else [data]
    tables = [(one if isinstance(one, Data) else Data(one))._read(i, _maps(map)) for i, one in enumerate(given)]
    varied = _unknowns(vary, "vary") + _unknowns(each, "each")
    choices = listed(ignore, "ignore"), number(start_time, "start_time"), threads
    for warning in start.layout()["warnings"]:
        warn(warning)
    result = monitored(lambda monitor: _core.fit(start, tables, varied, *choices, monitor), progress, "iteration")
    for warning in result["warnings"] + (result["verdict"] if result["indistinguishable"] else []):
        warn(warning)
    return cast(FitResult, {**result, "scene": Scene(result["scene"]), "figure": Picture(result["figure"], [start])})


def _maps(entries: Mapping[str, Setting] | None) -> list[str]:
    MAPPING.check_given(map=entries)
    return [
        f"{name}={value if isinstance(value, str) else repr(number(value, f'map[{name!r}]'))}"
        for name, value in (entries or {}).items()
    ]


def _unknowns(names: Unknowns, argument: str) -> list[_Unknown]:
    unknowns: list[_Unknown] = []
    for name, given in (names if isinstance(names, Mapping) else dict.fromkeys(listed(names, argument))).items():
        ends: list[object] = [None, None] if given is None else list(given) if isinstance(given, Iterable) else []
        if len(ends) != 2:
            raise InputError(f"{argument}[{name!r}] must be (min, max) or None, but is {given!r}.")
        low, high = (None if end is None else number(end, f"{argument}[{name!r}]") for end in ends)
        unknowns.append((str(name), low, high, argument == "each"))
    return unknowns


def _as_csv(table: _Columns) -> bytes:
    """So that the core reads headings and units in its one way."""
    columns = {}
    for heading, values in table.items():
        array = np.atleast_1d(np.asarray(values))
        if array.ndim == 2 and array.shape[1] == 2:  # a vector, as Simulation.trace gives it
            columns.update({f"{heading}.x": array[:, 0], f"{heading}.y": array[:, 1]})
        else:
            columns[heading] = array
    if len({column.shape for column in columns.values()}) > 1 or any(column.ndim > 1 for column in columns.values()):
        raise InputError("the columns of data must be lists of numbers, all of one length.")
    text = io.StringIO()
    csv.writer(text).writerows([columns, *zip(*(column.tolist() for column in columns.values()))])
    return text.getvalue().encode()
