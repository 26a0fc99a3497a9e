import numpy as np
import pytest

import pliant.diff2dfem as D

pytestmark = pytest.mark.filterwarnings("ignore::pliant.SceneWarning")
STEPS, DT = 5, 2e-3


@pytest.fixture
def press():
    """Two environments, in each of which a thrown block's top is driven down onto a disc, with friction."""
    model = D.Model(device="cpu")
    model.add_disc(center=(0, -0.0052), radius=0.002, mu=0.6)
    bodies = [model.add_soft_body(np.ones((4, 4)), (0.006, 0.006), (0, 0), E=1e5 * (i + 1), env_id=i) for i in (0, 1)]
    model.finalize()
    top = np.flatnonzero(model.rest_x(0)[:, 1] > 0.0029)
    for body in bodies:
        model.set_kinematic_constraint(body, top)
    integrator = D.ImplicitIntegrator(eps=1e-22)
    adjoint = integrator.adjoint(model, DT)

    def rollout(density):
        adjoint.set_density(density)
        model.reset()
        model.set_body_velocity(0, velocity=(0.05, 0), omega=3)
        xs = [model.get_x()]
        for step in range(1, STEPS + 1):
            for body in bodies:
                model.set_kinematic_target(body, model.rest_x(body) + np.array([5e-5, -1e-4]) * step)
            integrator.simulate(model, DT)
            xs.append(model.get_x())
        return xs

    random = np.random.default_rng(0)
    density, change = random.uniform(0.4, 0.9, adjoint.n_tri), 1e-5 * random.normal(size=adjoint.n_tri)
    return model, adjoint, rollout, density, change


def test_the_gradient_of_positions_matches_a_difference(press):
    model, adjoint, rollout, density, change = press
    weights = np.random.default_rng(1).normal(size=(model.n_nodes, 2))
    gradient = adjoint.transient_adjoint(rollout(density), seed={2: weights, STEPS: weights}, use_disc=True)
    assert adjoint.minres_calls == STEPS
    high, low = (np.sum(weights * (xs[2] + xs[STEPS])) for xs in map(rollout, (density + change, density - change)))
    assert gradient @ change == pytest.approx((high - low) / 2, rel=1e-4)


def test_the_gradient_of_a_reaction_matches_a_difference(press):
    model, adjoint, rollout, density, change = press
    held = np.flatnonzero(model.me.rest_pos[:, 1] > 0.0029)
    xs = rollout(density)
    force, by_x, explicit = adjoint.force_objective(xs[STEPS], held, (0, 1))
    assert force == pytest.approx(-D.ImplicitIntegrator().collider_force(model)[:, 1].sum(), rel=0.01)
    gradient = adjoint.transient_adjoint(xs, seed={STEPS: by_x}, rtol=1e-14) + explicit
    high, low = (adjoint.force_objective(rollout(density + way * change)[-1], held, (0, 1))[0] for way in (1, -1))
    assert gradient @ change == pytest.approx((high - low) / 2, rel=1e-4)


def test_another_run_is_refused(press):
    model, adjoint, rollout, density, _ = press
    xs = rollout(density)
    with pytest.raises(ValueError, match="xs must be"):
        adjoint.transient_adjoint(xs[:-1], seed={})
    adjoint.set_density(density / 2)
    with pytest.raises(ValueError, match="cannot be differentiated"):
        adjoint.transient_adjoint(xs, seed={})
