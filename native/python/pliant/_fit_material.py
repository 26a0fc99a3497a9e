"""Fits a rubber's law to its test curves (docs/materials.md)."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Literal, Union, cast

import numpy as np

from . import _core
from ._checks import TEXT, warn, whole
from ._core import InputError
from ._fit import Table, read_table
from ._pictures import Picture
from .results import MaterialFit

Model = Literal["ogden", "yeoh", "gent", "mooney_rivlin", "neo_hookean"]
Tables = Union[Table, Sequence[Table]]


def fit_material(
    *,
    uniaxial: Tables = (),
    shear: Tables = (),
    biaxial: Tables = (),
    model: Model = "ogden",
    terms: int | None = None,
) -> MaterialFit:
    """Finds the material that follows a rubber's curves best, as `pliant fit-material` does.

    Each test takes a table or a list of them: a CSV file, or a dict of columns such as "stretch" and "stress (kPa)".
    `shear` is pure shear. `biaxial` is equibiaxial, unless it has two stretches. `terms` is the most that "ogden" or
    "yeoh" may have. The result's "material" goes into a scene as it is.
    """
    TEXT.check(model=model)
    whole(1, 3).check_given(terms=terms)
    tables = []
    for test, (name, given) in enumerate({"uniaxial": uniaxial, "shear": shear, "biaxial": biaxial}.items()):
        each = list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        tables += [(test, *read_table(table, f"{name}[{index}]")) for index, table in enumerate(each)]
    if not tables:
        raise InputError("there is no curve to fit. Give uniaxial=, shear= or biaxial=, or all three.")
    report, drawing = _core.fit_material(tables, model, terms or 0)
    result = json.loads(report)
    for curve in result["curves"]:
        curve.update({key: np.array(value, float) for key, value in curve.items() if isinstance(value, list)})
    for warning in result["warnings"]:
        warn(warning)
    return cast(MaterialFit, {**result, "figure": Picture(drawing)})
