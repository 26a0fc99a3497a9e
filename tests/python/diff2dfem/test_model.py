"""The calls that build, drive and read a model, each against what it should do."""

import copy
import pickle

import numpy as np
import pytest

import pliant
import pliant.diff2dfem as D
from pliant.diff2dfem.core import objects

pytestmark = pytest.mark.filterwarnings("ignore::pliant.SceneWarning")
MM = 1e-3


def block(model, rows=4, columns=4, center=(0, 0), kind="soft", **keys):
    add = getattr(model, f"add_{kind}_body")
    return add(np.ones((rows, columns), np.uint8), physical_size=(columns * MM, rows * MM), center=center, **keys)


def cantilever(**keys):
    model = D.Model(device="cpu")
    beam = block(model, 4, 16, **keys)
    model.finalize()
    model.set_kinematic_constraint(beam, np.where(model.rest_x(beam)[:, 0] < -7.9 * MM)[0])
    return model, beam


def run(model, steps, dt=2e-3, **options):
    integrator = D.ImplicitIntegrator(**options)
    for _ in range(steps):
        integrator.simulate(model, dt=dt)
    return integrator


def test_a_strip_on_the_ground_is_the_same_as_its_scene():
    D.init()
    model = D.Model()
    ground = model.add_ground(height=0.0, mu=0.8)
    body = model.add_soft_body(np.ones((6, 72)), (0.054, 0.0045), center=(0.0, 0.003), E=0.5e6, nu=0.4, density=1100.0)
    model.finalize()
    model.gravity = (0.0, -9.81)
    integrator = run(model, 200)

    scene = pliant.Scene({"pliant": 2, "gravity": [0, -9.81], "materials": {"m": {"E": 0.5e6, "density": 1100}}})
    pixels = {"grid": [72, 6], "size": [0.054, 0.0045], "center": [0, 0.003], "diagonals": "rising"}
    scene.add("bodies", name="strip", material="m", pixels=pixels, order=1)
    scene.add("colliders", name="ground", shape="ground", mu=0.8)
    scene.set("integrator", "euler")
    scene.set("contact.law", "diff2dfem")
    same = pliant.Simulation(scene)
    same.step(200)
    assert np.array_equal(model.get_body_x(body), same.positions("strip"))

    weight = 1100 * 0.054 * 0.0045 * 9.81
    assert model.time == pytest.approx(0.4) and model.me.mass.sum() * 9.81 == pytest.approx(weight)
    assert integrator.collider_force(model, ground)[0] == pytest.approx([0, -weight], abs=1e-4)
    assert np.array_equal(integrator.collider_force(model), integrator.collider_force(model, ground))
    assert integrator.contact_force(model, body).sum(axis=0) == pytest.approx([0, weight], abs=1e-4)
    assert integrator.stats(model)["converged"].all() and integrator.stats(model)["iters"].shape == (1,)
    assert model.dx == model.element_size(body) == model.pixel_size(body)[0] == pytest.approx(8 * model.dhat)


def test_stacked_blocks_tell_their_contacts_apart():
    model = D.Model()
    model.add_plane(normal=(0, 1.0), origin=(0, 0), mu=1)
    lower = block(model, 4, 8, (0, 2.12 * MM), mu=0.8)
    upper = block(model, center=(0, 6.24 * MM), kind="affine", density=600.0, mu=0.4)
    model.finalize()
    model.gravity, model.epsv = (1, -10), 1e-5
    integrator = run(model, 100)
    on_upper = 600 * 16e-6 * np.array([-1, 10])
    assert integrator.body_contact_force(model, upper) == pytest.approx(on_upper, rel=0.01)
    normal = integrator.body_contact_force(model, lower, friction=False, colliders=False)
    assert normal == pytest.approx([0, -on_upper[1]], abs=1e-3)
    assert integrator.contact_force(model).shape == (model.n_nodes, 2)
    assert model.affine_state(0)["A"] == pytest.approx(np.eye(2), abs=1e-3)


def test_the_attributes_reach_the_scene(monkeypatch):
    monkeypatch.setenv("DIFF2DFEM_PRECISION", "single")
    model, _ = cantilever()
    model.mu = 0.2
    model.add_ground(-1)
    model.dhat, model.kappa, model.body_kappa, model.epsv = 1e-4, 2e4, 3e5, 1e-5
    model.body_contact, model.body_friction, model.rigid_young = "node", 0.3, 1e8
    run(model, 1, max_iter=707, rigid_modes=True, eps=1e-12)
    scene = model._environments[0].scene().to_dict()
    contact = {"bodies": "node", "dhat": 1e-4, "kappa": 2e4, "body_kappa": 3e5, "epsv": 1e-5, "body_friction": 0.3}
    assert scene["contact"] == contact | {"law": "diff2dfem"} and scene["colliders"][0]["mu"] == 0.2
    assert scene["solver"].pop("max_iterations") == D.ImplicitIntegrator().stats(model)["max_iter"]
    assert scene["solver"] == {"precision": "single", "tolerance": 1e-6, "rigid_modulus": 1e8, "min_fill": 1e-3}


def test_the_cfl_number():
    model = D.Model()
    model.add_soft_body(np.ones((8, 80)), (0.04, 0.004), (0, 0), E=1e6, nu=0.4, density=1100)
    assert D.ImplicitIntegrator().cfl_number(model.finalize(), 1e-3) == pytest.approx(88, abs=0.5)


def test_maps_have_row_0_at_the_bottom():
    stiffness = np.outer([4e6, 1e6, 1e6, 1e6], np.ones(16))
    model, beam = cantilever(E=stiffness)
    is_low = model.me.rest_pos[model.me.tri].mean(axis=1)[:, 1] < -MM
    assert np.array_equal(model.to_elements(beam, stiffness), np.where(is_low, 4e6, 1e6))
    assert model.me.mu == pytest.approx(np.where(is_low, 4e6, 1e6) / 2.8)
    assert np.array_equal(model.to_pixels(beam, model.to_elements(beam, stiffness)), 2 * stiffness)
    assert model.element_areas(beam) == pytest.approx(np.full(128, MM**2 / 2))
    assert model.body_elements(beam).tolist() == list(range(128))


def test_the_shape_functions_give_a_linear_field_its_gradient():
    mesh = cantilever()[0].me
    field = (mesh.rest_pos @ [2, 3])[mesh.tri]
    gradients = np.einsum("ea,eax->ex", field[:, 1:] - field[:, :1], mesh.D_m_inv)
    assert gradients == pytest.approx(np.tile([2, 3], (128, 1)))


def test_a_mesh_of_a_mask_moves_as_the_mask_does():
    mask = np.tril(np.ones((4, 6)), 3)
    vertices, triangles, pixel = D.mask_to_mesh(mask, (6 / 1024, 4 / 1024), (0, 0))
    assert mask[pixel[:, 0], pixel[:, 1]].all() and D.check_mesh(vertices, triangles[:, ::-1])["h"] == 1 / 1024
    model = D.Model()
    model.add_soft_body(mask, (6 / 1024, 4 / 1024), (0, 0))
    model.add_soft_mesh(vertices, triangles, E=np.full(len(triangles), 1e6), env_id=1)
    model.finalize()
    model.gravity = (3, -9.81)
    for body in 0, 1:
        model.add_pin(body, vertices[4])
    run(model, 10)
    assert np.array_equal(model.get_body_x(0), model.get_body_x(1))
    assert model.get_body_x(1)[4] == pytest.approx(vertices[4], abs=1e-9) and np.any(model.get_body_v(1))
    with pytest.raises(ValueError, match="vertex 3"):
        D.check_mesh([[0, 0], [1, 0], [0, 1], [5, 5]], [[0, 1, 2]])


def test_a_mesh_takes_regions_by_triangle_and_has_holes_for_chambers():
    mask = np.ones((6, 12))
    mask[2:4, 2:4] = 0
    vertices, triangles, pixel = D.mask_to_mesh(mask, (12 * MM, 6 * MM), (0, 0))
    model = D.Model()
    body = model.add_soft_mesh(vertices, triangles, E=1.0e6, nu=0.40, density=1100.0)
    model.finalize()
    end = model.add_affine_region(body, pixel[:, 1] >= 10)
    model.set_activation(model.add_active_region(body, np.flatnonzero(pixel[:, 1] == 7), fiber=0.0), 0.9)
    (hole,), outline = model.add_pressure_chambers(body), model.add_ambient_pressure(body)
    assert [model.chamber_area(hole), model.chamber_area(outline)] == pytest.approx([4 * MM**2, 72 * MM**2])
    run(model, 10)
    assert np.ptp(model.get_body_x(body)[:, 0]) == pytest.approx(11.9 * MM, abs=0.01 * MM)
    assert model.element_strain()[pixel[:, 1] >= 10].max() < 1e-4 and abs(model.affine_state(end)["angle"]) < 0.01
    assert model.to_elements(body, pixel[:, 0]).tolist() == pixel[:, 0].tolist()
    with pytest.raises(ValueError, match="no pixels"):
        model.pixel_size(body)


@pytest.mark.parametrize("form", ["body", "mesh"])
def test_a_kinematic_body_pushes_a_rigid_one(form):
    model = D.Model()
    for kind, x in ("kinematic", 0), ("affine", 5 * MM):
        mask = np.ones((4, 4)), (4 * MM, 4 * MM), (x, 0)
        getattr(model, f"add_{kind}_{form}")(*(mask if form == "body" else D.mask_to_mesh(*mask)[:2]))
    model.finalize()
    model.damping = 200
    integrator = D.ImplicitIntegrator()
    for step in range(1, 21):
        model.set_kinematic_pose(0, translation=(0.2 * MM * step, 0), angle=0.0)
        integrator.simulate(model, 2e-3)
    assert model.get_body_x(0) == pytest.approx(model.rigid_motion(0, (4 * MM, 0)))
    assert model.affine_state(0)["position"][0] == pytest.approx(8.1 * MM, abs=0.1 * MM)
    assert integrator.stats(model)["bc_lag"] < 1e-12


def test_a_rigid_region_turns_as_one():
    model, beam = cantilever()
    bone = model.add_affine_region(beam, np.arange(16) * np.ones((4, 1)) >= 8)
    forces = np.zeros((model.n_nodes, 2))
    forces[-1] = 0, 5
    model.set_external_force(beam, forces)
    run(model, 20, dt=0.02)
    side = model.get_body_x(beam)[-1] - model.get_body_x(beam)[-5]
    assert model.affine_state(bone)["angle"] == pytest.approx(np.arctan2(-side[0], side[1]), abs=1e-4)
    assert model.affine_state(bone)["angle"] > 0.05


def test_environments_are_placed_and_reset_alone():
    model = D.Model()
    bodies = [block(model, env_id=i) for i in range(3)]
    model.finalize()
    model.set_body_pose(0, translation=(0.1, 0), angle=0.3, velocity=(0.1, 0.0))
    model.set_body_velocity(1, velocity=(0.3, 0.0), omega=20.0)
    model.set_body_x(2, model.rest_x(2) + 1, np.ones((25, 2)))
    assert model.get_body_v(1)[0] == pytest.approx([0.3 + 0.04, -0.04])
    run(model, 5)
    centres = [model.get_body_x(body).mean(axis=0) for body in bodies]
    assert np.array(centres) == pytest.approx(np.array([[0.101, 0], [0.003, 0], [1.01, 1.01]]), abs=1e-7)
    model.reset(env_ids=[0, 2])
    assert [np.array_equal(model.get_body_x(body), model.rest_x(body)) for body in bodies] == [True, False, True]
    model.reset()
    assert model.time == 0 and np.array_equal(model.get_x(), model.me.rest_pos)


def test_a_mistake_names_its_environment():
    model = D.Model()
    for index, nu in enumerate([0.4, 0.7]):
        block(model, nu=nu, env_id=index)
    with pytest.raises(ValueError, match="environment 1: materials.body1.nu"):
        model.finalize()


def test_a_change_in_mid_run_keeps_the_motion():
    model = D.Model()
    body = block(model)
    model.finalize()
    model.gravity = (0, -10)
    run(model, 5, dt=1e-3)
    model.add_tendon(body, through=[(-2 * MM, 0), (2 * MM, 0)])
    run(model, 5, dt=3e-3)
    assert model.get_body_v(body) == pytest.approx(np.tile([0, -0.2], (25, 1)), abs=1e-6)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_goes_on_by_itself(copied):
    model = D.Model()
    model.gravity = (0, -10)
    body = block(model)
    run(model.finalize(), 5)
    other = copied(model)
    run(other, 5)
    assert [each.get_body_v(body)[0, 1] for each in (model, other)] == pytest.approx([-0.1, -0.2])


def test_colliders_are_measured_and_moved():
    model = D.Model()
    body = block(model)
    disc = model.add_disc(center=(0, -5 * MM), radius=2 * MM, mu=0.6)
    model.add_object("ellipse", center=(0.05, 0.03), rx=0.008, ry=0.005)
    model.add_object("box", center=(0.1, 0.03), rx=0.007, ry=0.005, corner_radius=0.002)
    model.add_object("triangle", center=(0.15, 0.03), rx=0.007, corner_radius=0.002)
    model.finalize()
    exact = [4 * np.pi, 41.386, 32 + 4 * np.pi, 15 * np.sqrt(3) + 4 * np.pi]
    assert [objects.perimeter(each) / MM for each in model.colliders] == pytest.approx(exact, rel=1e-4)
    assert model.object.label() == "disc, 4.0 by 4.0 mm"
    assert objects.phi([[0, 0]], model.colliders[disc]) == pytest.approx([3 * MM])
    assert objects.phi(objects.outline(model.colliders[3], 50), model.colliders[3]) == pytest.approx(np.zeros(50))

    model.set_collider_center(disc, (0, -4.2 * MM))
    model.gravity = (0, -10)
    run(model, 10)
    model.set_collider_center(disc, (0, -4.19 * MM))
    run(model, 10)
    arc, near = objects.contact_arc(
        model.get_body_x(body), model.me.boundary_nodes, model.me.boundary_edges, model.colliders[disc], model.dhat
    )
    assert arc == pytest.approx(MM, rel=0.01) and near.sum() == 1
    model.reset()
    assert model.colliders[disc].c.tolist() == [0, -4.19 * MM]


def test_chambers_and_the_ambient_pressure():
    mask = np.ones((7, 9))
    mask[4:6, 2] = mask[1:3, 5:7] = 0
    model = D.Model()
    body = model.add_soft_body(mask, (9 * MM, 7 * MM), (0, 0))
    model.finalize()
    low, high = model.add_pressure_chambers(body)
    again, ambient = model.add_pressure_chamber(body, at=(-2 * MM, 1.5 * MM)), model.add_ambient_pressure(body)
    areas = np.array([model.chamber_area(each) for each in (low, high, again, ambient)])
    assert areas == pytest.approx(np.array([4, 2, 2, 63]) * MM**2)
    for chamber in low, high, ambient:
        model.set_pressure(chamber, 40e3)
    run(model, 10, dt=0.01)
    shrunk = np.array([model.chamber_area(each) for each in (low, high, again, ambient)]) / areas
    assert shrunk == pytest.approx(shrunk[0], rel=1e-5) and shrunk[0] < 0.98
    assert model.element_stress(signed=True) == pytest.approx(-40e3, rel=1e-3)
    assert model.element_strain(model.rest_x(body), handle=body) == pytest.approx(0, abs=1e-12)


def test_tendons_by_tension_and_by_length_agree():
    model, beam = cantilever()
    path = [(x * MM, 2 * MM) for x in range(-8, 9)]
    cable = model.add_tendon(beam, through=path)
    model.set_tendon_tension(cable, 60.0)
    run(model, 20, dt=0.02)
    assert model.tendon_tension(cable) == 60 and model.tendon_length(cable) < 15.5 * MM

    other, beam = cantilever()
    motor = other.add_tendon(beam, through=path, stiffness=2e5)
    assert other.tendon_length(motor) == pytest.approx(16 * MM)
    other.set_tendon_length(motor, model.tendon_length(cable) - 60 / 2e5)
    run(other, 20, dt=0.02)
    assert other.tendon_tension(motor) == pytest.approx(60, rel=1e-3)
    with pytest.raises(ValueError, match="has no"):
        other.set_tendon_tension(motor, 1)


@pytest.mark.parametrize("fiber, sides", [(None, [0.9, 0.9]), (0.0, [0.9, 1]), ((0, 2), [1, 0.9])])
def test_active_material_takes_its_new_shape(fiber, sides):
    model = D.Model()
    body = block(model)
    model.finalize()
    model.set_activation(model.add_active_region(body, np.ones((4, 4), bool), fiber=fiber), 0.9)
    run(model, 10)
    x = model.get_body_x(body)
    assert np.linalg.norm(x[[20, 4]] - x[0], axis=1) == pytest.approx(4 * MM * np.array(sides), rel=1e-4)


def test_a_spring_is_driven():
    model = D.Model()
    wall, mass = block(model, kind="kinematic"), block(model, center=(10 * MM, 0), kind="affine")
    model.finalize()
    model.damping = 100
    strut = model.add_spring(wall, (2 * MM, 0), mass, (8 * MM, 0), stiffness=1e6)
    assert model.spring_force(strut) == pytest.approx((0, 6 * MM))
    model.set_spring_length(strut, 5 * MM)
    run(model, 30)
    assert model.affine_state(0)["position"][0] == pytest.approx(9 * MM, rel=1e-3)


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda model: model.set_kinematic_target(0, np.zeros((3, 2))), r"targets must be of shape \(85, 2\)"),
        (lambda model: model.set_external_force(0, np.full((85, 2), np.nan)), "force must be finite"),
        (lambda model: model.set_kinematic_constraint(0, [85]), "node_indices"),
        (lambda model: model.add_pressure_chamber(0, at=(0, 0)), "no chamber"),
        (lambda model: model.add_tendon(0, through=[(0, 0), (1, 1)]), "through"),
        (lambda model: model.add_active_region(0, np.ones((2, 2))), r"region must be of shape \(4, 16\)"),
        (lambda model: model.set_pressure(0, 1), "no pressure actuator 0"),
        (lambda model: model.get_body_x(4), "no body 4"),
        (lambda model: model.add_disc((0, 0), MM), "collider"),
        (lambda model: D.ImplicitIntegrator().simulate(model, -1), "dt"),
        (lambda model: D.ImplicitIntegrator().adjoint(model, 2e-3, Emin=2), "min_fill"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, message):
    models = [cantilever()[0] for _ in range(2)]
    with pytest.raises(ValueError, match=message):
        mistake(models[0])
    assert np.array_equal(models[0].get_x(), models[1].get_x())
    for model in models:
        model.gravity = (0, -10)
        run(model, 2)
    assert np.array_equal(models[0].get_x(), models[1].get_x())
