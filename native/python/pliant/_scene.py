from __future__ import annotations

import itertools
import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, SupportsFloat, Union

import numpy as np

from . import _core
from ._checks import TEXT, ArgType
from ._core import InputError
from .results import Layout

Source = Union[_core.Scene, str, "os.PathLike[str]", Mapping[str, Any]]
Setting = Union[SupportsFloat, str]


class Scene(_core.Scene):
    """A scene document (docs/scene-format.md). Its meaning is checked when it is run, or by `layout`."""

    def __init__(self, source: Source | None = None, /, **parameters: Setting) -> None:
        """Copies a scene, a file, an example or a dict, with other values for some of its parameters."""
        super().__init__(_opened(source))
        for name, value in parameters.items():
            self.set_parameter(name, value)

    @staticmethod
    def parse(text: str | bytes) -> Scene:
        """Reads JSON as people save it. It opens no file that the scene names, so it is safe for text from anyone."""
        ArgType("a string or bytes", lambda value: isinstance(value, (str, bytes))).check(text=text)
        return Scene(_core.parse_scene(text))

    def to_dict(self) -> dict[str, Any]:
        """A copy of the document."""
        document: dict[str, Any] = json.loads(self.to_json())
        return document

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the document as JSON: over its own file if need be, but never over a picture or a mesh of it."""
        self._save(encoded(path, "path"))

    def layout(self) -> Layout:
        """Checks the scene, and resolves its meshes, expressions and selections."""
        return _core.layout_of(self)

    def set_parameter(self, name: str, value: Setting) -> None:
        """Gives an existing parameter a number, or a constant expression such as "18 kPa"."""
        TEXT.check(name=name)
        self._set_parameter(name, value)

    def set(self, path: str, value: object) -> None:
        """Sets whatever is at a path such as "dt", "solver.method" or "bodies[0].fill"."""
        TEXT.check(path=path)
        self._set_json(path, json.dumps(_plain(value, path)))

    def add(self, section: str, /, **entry: object) -> None:
        """Appends to "bodies", "colliders", "actuators" or "probes"."""
        sections = ("bodies", "colliders", "actuators", "probes")
        if section not in sections:
            raise InputError(f"section must be one of {', '.join(sections)}, but is {section!r}. Use set() for others.")
        entries = self.to_dict().get(section, [])
        self._set_json(section, json.dumps([*entries, _plain(entry, f"{section}[{len(entries)}]")]))

    def sweep(self, /, **values: Iterable[Setting]) -> list[Scene]:
        """A copy for every combination of these parameters' values. The last varies fastest."""
        for name, choices in values.items():
            if isinstance(choices, str) or not isinstance(choices, Iterable):
                raise InputError(f"{name} must be a list of values, but is {choices!r}.")
        return [Scene(self, **dict(zip(values, chosen))) for chosen in itertools.product(*values.values())]

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene.parse, (self.to_json(),), self._origin()

    def __setstate__(self, origin: tuple[bytes, list[bytes], list[bytes]]) -> None:
        self._set_origin(*origin)

    def __repr__(self) -> str:
        title = self.to_dict().get("title")
        return f"<pliant.Scene {title!r}>" if title else "<pliant.Scene>"

    def _repr_html_(self) -> str | None:
        """The live demo, with the whole simulator in it, so that a saved notebook needs no kernel and no network."""
        folder = os.environ.get("PLIANT_WEB")
        script = Path(folder, "embed/pliant-scene.js") if folder else Path(__file__).with_name("pliant-scene.js")
        if not script.is_file():
            return None
        # JSON has a "<" only in strings. Escaped, none can end the script that holds it.
        document = self.to_json().replace("<", "\\u003c")
        return (
            f"<script>{script.read_text('ascii')}</script>"
            '<pliant-scene autoplay loop drag playground="none">'
            f'<script type="application/json">{document}</script></pliant-scene>'
        )


def encoded(path: str | os.PathLike[str], name: str) -> bytes:
    ArgType("a path", lambda value: isinstance(value, (str, os.PathLike))).check(**{name: path})
    if b"\0" in os.fsencode(path):
        raise InputError(f"the path {os.fspath(path)!r} has a null character.")
    return os.fsencode(path)


def _opened(source: Source | None) -> _core.Scene:
    if source is None:
        return _core.Scene()
    if isinstance(source, _core.Scene):
        return source
    if isinstance(source, Mapping):
        scene = _core.parse_scene(json.dumps(_plain(source, "")))
        scene._read_files()
        return scene
    if not isinstance(source, (str, os.PathLike)):
        raise TypeError(f"a scene is a Scene, a path, an example's name or a dict, not {type(source).__name__}.")
    if isinstance(source, str) and source.lstrip().startswith("{"):
        raise InputError("this is a scene's text, not its name. Use Scene.parse(text).")
    try:
        return _core.open_scene(encoded(source, "scene"))
    except InputError as error:
        error.args = (f"{os.fspath(source)}: {error}",)
        raise


def _plain(value: object, path: str) -> object:
    """A value as JSON has it. Arrays of pixels have row 0 at the bottom, and a document has the top row first."""
    if isinstance(value, Mapping):
        entries = {
            str(key): _plain(entry, f"{path}.{key}".lstrip(".")) for key, entry in value.items() if key != "mask"
        }
        if "mask" in value and path.endswith("pixels"):
            if "rows" in value:
                raise InputError(f"{path} has both rows and a mask. Keep only one of them.")
            entries["rows"] = rows_of(_solid_in(value["mask"], f"{path}.mask"))
        elif "mask" in value:
            entries["mask"] = _plain(value["mask"], f"{path}.mask")
        return entries
    if isinstance(value, (list, tuple, range)):
        return [_plain(entry, f"{path}[{i}]") for i, entry in enumerate(value)]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{path} must be finite, but is {value}.")
    if value is None or isinstance(value, (str, int, float)):
        return value

    array = np.asarray(value)
    if array.dtype.kind != "U":
        _core.numbers(value, path, array.shape)
    if array.ndim == 2 and path.endswith((".fill", ".E_scale")):
        array = array[::-1]
    return array.tolist()


def _solid_in(mask: Any, path: str) -> Any:
    """A fraction or a negative number may stand for material or for none, so it is refused."""
    values = _core.numbers(mask, path, (-1, -1))
    unclear = values[(values < 0) | (values != np.floor(values))]
    if unclear.size:
        raise InputError(f"{path} holds {unclear[0]:g}. Say which values are material, as in mask > 0.5.")
    return values != 0


def rows_of(solid: Any) -> list[str]:
    """The `rows` of a mask of booleans."""
    return [row.tobytes().decode() for row in np.where(solid[::-1], ord("#"), ord(".")).astype(np.uint8)]
