"""The types of what Pliant returns. All are plain dictionaries, and every number is SI."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._pictures import Picture
    from ._scene import Scene

__all__ = [
    "Actuator",
    "Array",
    "BatchResult",
    "Body",
    "BodyPoint",
    "Chamber",
    "Collider",
    "Field",
    "FitCurve",
    "FitResult",
    "Gradient",
    "Indices",
    "Layout",
    "MaterialCurve",
    "MaterialFit",
    "MaterialRange",
    "Mode",
    "Modes",
    "Parameter",
    "Probe",
    "RigidState",
    "RunResult",
    "Score",
    "SearchResult",
    "Statistics",
    "Status",
]

Array = NDArray[np.float64]
Indices = NDArray[np.intc]
Field = Literal["stress", "strain", "signed_stress", "signed_strain", "contact_pressure"]
Status = Literal["ok", "invalid", "failed"]


class Parameter(TypedDict):
    name: str
    label: str
    unit: str  # for display only
    value: float
    min: float | None
    max: float | None
    live: bool  # only signals use it, so it can be changed during a run


class Chamber(TypedDict):
    loops: list[Indices]  # of nodes, with the material on their left: its wall, and then any islands
    area: float


class Body(TypedDict):
    name: str
    kind: Literal["soft", "rigid", "kinematic"]
    nodes: Array  # at rest
    triangles: Indices  # counter-clockwise
    boundary: Indices  # edges, with the material on their left
    materials: Indices  # per element
    pieces: Indices  # per element: its rigid piece, or -1
    area: float
    element_size: float
    chambers: list[Chamber]


class Collider(TypedDict):
    name: str
    shape: str
    normal: list[float]  # of a ground or a plane
    outline: Array  # of any other shape, about its position


class BodyPoint(TypedDict):
    """A point that moves with a body: `weights @ positions[nodes]`."""

    nodes: Indices
    weights: Array


class Actuator(TypedDict):
    name: str
    type: str
    body: int
    commands: list[str]  # the keys that `command` takes
    nodes: Indices
    elements: Indices
    to_body: int  # at the other end of a spring or a joint; -1 for the world
    to_node: int
    anchor: list[float]
    points: list[BodyPoint]  # a tendon's eyelets; the `at` of a spring, a pin or a joint
    to_point: BodyPoint  # on `to_body`


class Probe(TypedDict):
    name: str
    type: str
    unit: str
    size: int  # 1 for a number, 2 for [x, y]


class Layout(TypedDict):
    """What a scene is made of, with every expression and selection resolved."""

    title: str
    description: str
    dt: float
    steps: int
    dhat: float
    depth: float  # 0 if forces are per metre
    axisymmetric: bool
    field: str
    materials: list[str]
    parameters: list[Parameter]
    bodies: list[Body]
    colliders: list[Collider]
    actuators: list[Actuator]
    probes: list[Probe]
    signals: list[Probe]  # of type "state", "signal" or "command"
    warnings: list[str]


class Statistics(TypedDict):
    steps: int
    unconverged_steps: int
    iterations: int
    factorizations: int
    analyses: int
    substeps: int


class RigidState(TypedDict):
    position: Array
    angle: float
    velocity: Array
    omega: float
    deformation: Array


class _RunState(TypedDict):
    steps: int
    time: float
    probes: dict[str, Any]  # each a float or [x, y]
    unconverged_steps: int
    iterations: int
    state_hash: str


class _WithError(TypedDict, total=False):
    error: str  # only if the status is not "ok"


class _WithWarnings(TypedDict, total=False):
    warnings: list[str]  # only if a reading is not to be trusted


class _WithStates(TypedDict, total=False):
    states: dict[str, float]  # only if the scene has some


class RunResult(_RunState, _WithStates, _WithWarnings):
    """As `pliant run --json` prints it."""

    solve_seconds: float
    backend: str


class BatchResult(_RunState, _WithError):
    status: Status
    warnings: list[str]  # the scene's, and those about its last readings


class Gradient(TypedDict):
    value: float
    parameters: dict[str, float]
    refused: dict[str, str]  # the other parameters, each with the reason
    fill: dict[str, Array]  # by soft body, for each element
    E_scale: dict[str, Array]
    commands: dict[str, dict[str, Array]]  # by actuator and key, with a row for each step


class _WithGradient(TypedDict, total=False):
    gradient: Gradient  # from gradient_batch, if the status is "ok"


class Score(_WithError, _WithGradient):
    status: Status
    value: float
    unconverged_steps: int
    warnings: list[str]  # the scene's, and those about its last readings


class FitCurve(TypedDict):
    """One measured column of one file, beside the simulation."""

    file: str
    settings: str  # such as "P = 4 kPa", if the file has several runs in time
    name: str
    unit: str
    rms: float
    against: str  # what x is: "t", a parameter, or "row"
    x: Array
    measured: Array
    simulated: Array


class FitResult(TypedDict):
    scene: Scene  # with the fitted values
    parameters: dict[str, float]
    errors: dict[str, float]  # standard; infinite where the data set no bound
    rms: float  # of the misfit; a share of the data's size if the columns differ in unit
    correlations: dict[str, dict[str, float]]
    indistinguishable: list[list[str]]
    verdict: list[str]
    warnings: list[str]
    converged: bool
    iterations: int
    adjoint: bool
    curves: list[FitCurve]
    figure: Picture  # the simulation over the data


class MaterialCurve(TypedDict):
    file: str
    test: Literal["uniaxial", "shear", "equibiaxial", "biaxial"]
    rms: float  # the error's, over the stress's
    stretch: Array
    stretch_across: Array
    measured: Array  # nominal stress, Pa
    fitted: Array


class MaterialRange(TypedDict):
    """Stretches in one test, each pair in compression and then in tension."""

    data: list[float] | None
    unstable: list[float | None]
    locked: list[float | None]


class MaterialFit(TypedDict):
    material: dict[str, Any]  # as a scene has it
    shear_modulus: float
    rms: float  # the worst curve's
    ranges: dict[str, MaterialRange]  # by test
    verdict: list[str]
    warnings: list[str]
    curves: list[MaterialCurve]
    figure: Picture  # the law over the data


class Mode(TypedDict, total=False):
    frequency: float  # of a vibration, Hz; 0 if it is rigid or unstable
    rigid: bool
    growth_rate: float  # 1/s; 0 unless it is unstable
    load_factor: float  # of buckling, in place of those three
    shape: dict[str, Array]  # by body, with a row for each node. The longest row has the length 1


class Modes(TypedDict):
    modes: list[Mode]
    positions: dict[str, Array]  # by body: what the shapes start from
    warnings: list[str]


class SearchResult(TypedDict):
    scene: Scene  # the best design
    variables: Array  # its values, in the order given; or the fill of each element
    value: float
    start_value: float
    unconverged_steps: int
    warnings: list[str]  # the best design's
    method: str
    ending: Literal["under_way", "converged", "out_of_evaluations", "cancelled", "stalled"]
    evaluations: int
    failures: int
    first_failure: str
    why_stalled: str
