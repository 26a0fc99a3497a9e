import pickle

import numpy as np
import pytest

import pliant

gymnasium = pytest.importorskip("gymnasium")
gym = pytest.importorskip("pliant.gym")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env


@pytest.mark.filterwarnings("error::UserWarning", "ignore::pliant.SceneWarning")
@pytest.mark.parametrize(
    "name, reward", [("tendon_beam", "tip.y"), ("crawler", "mean(advance.x)"), ("pinch_and_lift", "lift.y")]
)
def test_gymnasiums_checker_passes(name, reward):
    check_env(gymnasium.make("pliant/Scene-v0", scene=name, reward=reward, steps_per_action=2).unwrapped)


def test_actions_span_what_the_scene_itself_does(beam):
    env = gym.Env(beam, reward="tip.y")
    assert {name: ends.tolist() for name, ends in env.action_ranges.items()} == {"cable.tension": [0, 20]}
    assert env.action_space.shape == (1,) and env.observation_space.shape == (3,)
    arm = gym.Env("muscle_arm", reward="0")
    ((shortest, longest),) = arm.action_ranges.values()
    arm.simulation.step()
    assert shortest == arm.simulation.command_value("muscle", "length") < longest


def test_an_episode_is_a_run(beam):
    actions = {"cable.tension": (0, 40), "push.force": ([0, -1], [0, 1])}
    env = gym.Env(beam, reward="mean(tip.y)", actions=actions, observations=["t", "tip"], steps_per_action=5)
    alone = pliant.Simulation(beam)
    alone.command("cable", "tension", 30)
    alone.command("push", "force", [0, 1])
    trace = alone.trace()
    env.reset()
    assert env.step([0.5, 7])[2:4] == (False, False)
    observation, reward, terminated, truncated, _ = env.step([0.5, 1])
    assert observation.tolist() == [0.02, *trace["tip"][-1]]
    assert reward == pytest.approx(trace["tip"][5:, 1].mean()) and truncated and not terminated


def test_an_expression_or_a_failure_ends_it(beam):
    env = gym.Env(beam, reward="0", terminate="tip.y - 1 um")
    env.reset()
    assert not env.step([-1])[2] and env.step([1])[2]
    env = gym.Env(pliant.Scene("ring"), reward="0", actions={"air.pressure": (0, 5e6)}, steps_per_action=20)
    env.reset()
    _, _, terminated, _, info = env.step([1])
    assert terminated and "inflates without bound" in info["error"]


def test_a_seed_repeats_a_random_start(beam):
    def shake(simulation, random):
        simulation.set_gravity(random.normal(size=2))

    env = gym.Env(beam, reward="tip.y", on_reset=shake)
    rewards = [(env.reset(seed=seed), env.step([0]))[1][1] for seed in (1, 2, 1)]
    assert rewards[0] == rewards[2] != rewards[1]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_matches_gymnasiums_own_of_single_ones(beam, mode):
    task = {"reward": "mean(tip.y)", "terminate": "tip.y - 0.15 mm", "steps_per_action": 2}
    ours = gymnasium.make_vec("pliant/Scene-v0", 3, scene=beam, autoreset_mode=mode, **task)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: gym.Env(beam, **task)] * 3, autoreset_mode=mode)
    assert isinstance(ours, gym.VectorEnv) and ours.action_space == theirs.action_space
    assert np.array_equal(ours.reset(seed=1)[0], theirs.reset(seed=1)[0])
    endings = np.zeros(2)
    for _ in range(12):
        (*got, infos), (*expected, their_infos) = (each.step(np.array([[-1], [0], [1]])) for each in (ours, theirs))
        assert all(map(np.array_equal, got, expected))
        assert repr(infos.get("final_obs")) == repr(their_infos.get("final_obs"))
        endings += got[2].any(), got[3].any()
    assert endings.all()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("seed", [7, [3, 1]])
def test_seeds_and_a_limit_on_steps_act_as_in_gymnasiums_own_vector(beam, mode, seed):
    def shake(simulation, random):
        simulation.set_gravity(random.normal(size=2))

    task = {"scene": beam, "reward": "tip.y", "on_reset": shake, "max_episode_steps": 2}
    ours = gymnasium.make_vec("pliant/Scene-v0", 2, autoreset_mode=mode, **task)
    theirs = gymnasium.make_vec("pliant/Scene-v0", 2, "sync", {"autoreset_mode": mode}, **task)
    for seeds in seed, [None, 5]:
        ours.reset(seed=seeds), theirs.reset(seed=seeds)
        truncations = []
        for _ in range(5):
            got, expected = (each.step(np.zeros((2, 1)))[:4] for each in (ours, theirs))
            assert all(map(np.array_equal, got, expected))
            truncations.append(got[3].all())
        assert np.flatnonzero(truncations).tolist() == ([1, 4] if mode == "NextStep" else [1, 3])


def test_action_ranges_are_a_copy(beam):
    for env in gym.Env(beam, reward="0"), gym.VectorEnv(beam, 2, reward="0"):
        env.action_ranges["cable.tension"][:] = 99
        assert env.action_ranges["cable.tension"].tolist() == [0, 20]


def test_a_copy_goes_on_by_itself(beam):
    env = gym.Env(beam, reward="mean(tip.y)", actions={"cable.tension": (0, 40)})
    env.reset()
    env.step([1])
    other = pickle.loads(pickle.dumps(env))
    reward = other.step([0.5])[1]
    assert (env.simulation.time, other.simulation.time) == (0.002, 0.004) and env.step([0.5])[1] == reward


def test_a_mask_resets_only_some(beam):
    envs = gym.VectorEnv(beam.sweep(E=[1e6, 2e6]), reward="0", observations="t", autoreset_mode="Disabled")
    envs.reset()
    envs.step(np.zeros((2, 1)))
    assert envs.reset(options={"reset_mask": np.array([True, False])})[0].tolist() == [[0], [0.002]]


def test_mistakes_are_named(beam):
    env = gym.Env(beam, reward="0")
    with pytest.raises(pliant.InputError, match=r"action\[0\] is NaN"):
        env.step([np.nan])
    assert env.simulation.time == 0
    with pytest.raises(pliant.InputError, match="no command 'cable'. It has .*cable.tension"):
        gym.Env(beam, reward="0", actions={"cable": (0, 1)})
    with pytest.raises(pliant.InputError, match="seed must be one number, or 2 of them, but has 3"):
        gym.VectorEnv(beam, 2, reward="0").reset(seed=[1, 2, 3])
    with pytest.raises(pliant.InputError, match="max_episode_steps must be"):
        gym.VectorEnv(beam, 2, reward="0", max_episode_steps=0)
    with pytest.raises(pliant.InputError, match="stretch"):
        gym.Env("crawler", reward="0", actions={"upper0.stretch": (-1, 1)})
