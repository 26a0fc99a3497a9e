"""The interface of CSIRO's Diff_2D_FEM, on Pliant's solver. docs/diff2dfem.md lists what differs.

    import pliant.diff2dfem as D
"""

from ._adjoint import Adjoint
from ._integrator import ImplicitIntegrator
from ._mesh import check_mesh, mask_to_mesh
from ._model import Model
from ._renderer import Renderer

__all__ = ["Adjoint", "ImplicitIntegrator", "Model", "Renderer", "check_mesh", "init", "mask_to_mesh"]


def init() -> None:
    """Pliant needs no start-up. This lets `import pliant.diff2dfem as wp` stand in for Warp's import."""
