"""What scripts rely on. Add to these lists; to take from them breaks those scripts."""

import importlib
import pkgutil

import pytest

import pliant

MODULES = {
    "pliant": """Animation Batch Data Error InputError Objective Picture Recording Rollout Scene SceneWarning Simulation
        Snapshot SolveError __version__ animate draw examples fit gradient gradient_batch optimize optimize_fill results
        run run_batch score_batch animate_modes draw_modes modes fit_material""",
    "pliant.results": """Actuator Array BatchResult Body BodyPoint Chamber Collider Field FitCurve FitResult Gradient
        Indices Layout Parameter Probe RigidState RunResult Score SearchResult Statistics Status Mode Modes
        MaterialCurve MaterialFit MaterialRange""",
    "pliant.torch": "Trajectory rollout",
    "pliant.gym": "Env VectorEnv",
    "pliant.diff2dfem": "Adjoint ImplicitIntegrator Model Renderer check_mesh init mask_to_mesh",
    "pliant.diff2dfem.viz": "animate draw",
    "pliant.diff2dfem.core": "",
    "pliant.diff2dfem.core.objects": "Obj contact_arc outline perimeter phi",
}
EXTRAS = {"pliant.torch": "torch", "pliant.gym": "gymnasium", "pliant.diff2dfem.viz": "matplotlib"}

SIMULATION = """collider_position command command_value contact_forces corner_field field layout move_collider positions
    probe probe_warnings probes signal states
    release release_collider reset restore rigid_state run scene set_forces set_gravity set_nodes set_parameter set_pose
    set_targets set_threads snapshot state_hash statistics step time trace velocities """
CLASSES = {
    pliant.Scene: "add layout parse save set set_parameter sweep to_dict to_json",
    pliant.Simulation: SIMULATION,
    pliant.Rollout: SIMULATION + "gradient pull_back",
    pliant.Batch: """backend command move_collider ok positions probe reset result run set_forces set_parameter
        set_targets step times velocities""",
    pliant.Objective: "averages forget observe value",
    pliant.Snapshot: "",
    pliant.Recording: "capture",
    pliant.Picture: "pixels save to_bytes",
    pliant.Animation: "save to_bytes",
}


def test_has_these_modules():
    found = {module.name for module in pkgutil.walk_packages(pliant.__path__, "pliant.")}
    assert {"pliant"} | {name for name in found if "._" not in name} == set(MODULES)


@pytest.mark.parametrize("name", MODULES)
def test_a_module_has_these_names(name):
    pytest.importorskip(EXTRAS.get(name, "pliant"))
    module = importlib.import_module(name)
    assert set(getattr(module, "__all__", [])) == set(MODULES[name].split())
    assert all(hasattr(module, each) for each in MODULES[name].split())


@pytest.mark.parametrize("kind", CLASSES)
def test_a_class_has_these_members(kind):
    assert {name for name in dir(kind) if not name.startswith("_")} == set(CLASSES[kind].split())
