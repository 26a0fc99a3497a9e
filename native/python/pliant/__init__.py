"""A 2D simulator for soft robots. docs/python.md is the manual.

    >>> import pliant
    >>> pliant.run("pneunet_coarse", P="12 kPa")["probes"]["curl"]

`pliant.torch`, `pliant.gym` and `pliant.diff2dfem` are imported on their own.
"""

from . import results
from ._batch import Batch, gradient_batch, run_batch, score_batch
from ._checks import SceneWarning
from ._core import Error, InputError, Objective, Snapshot, SolveError, examples
from ._core import version as __version__
from ._fit import Data, fit
from ._fit_material import fit_material
from ._gradient import Rollout, gradient
from ._modes import animate_modes, draw_modes, modes
from ._pictures import Animation, Picture, Recording, animate, draw
from ._scene import Scene
from ._search import optimize, optimize_fill
from ._simulation import Simulation, run

__all__ = [
    "Animation",
    "Batch",
    "Data",
    "Error",
    "InputError",
    "Objective",
    "Picture",
    "Recording",
    "Rollout",
    "Scene",
    "SceneWarning",
    "Simulation",
    "Snapshot",
    "SolveError",
    "__version__",
    "animate",
    "animate_modes",
    "draw",
    "draw_modes",
    "examples",
    "fit",
    "fit_material",
    "gradient",
    "gradient_batch",
    "modes",
    "optimize",
    "optimize_fill",
    "results",
    "run",
    "run_batch",
    "score_batch",
]
