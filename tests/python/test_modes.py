import numpy as np
import pytest

import pliant


def test_a_scene_is_run_and_a_simulation_is_taken_as_it_is():
    scene = pliant.Scene("column", load="20 mN")
    unloaded = pliant.modes(pliant.Simulation(scene), 2)
    loaded = pliant.modes(scene, 2)
    assert unloaded["modes"][0]["frequency"] == pytest.approx(4.429, rel=0.01)
    assert loaded["modes"][0]["frequency"] < 0.75 * unloaded["modes"][0]["frequency"]
    shape = loaded["modes"][1]["shape"]["column"]
    assert shape.shape == loaded["positions"]["column"].shape
    assert np.linalg.norm(shape, axis=1).max() == pytest.approx(1)


def test_load_factors_come_with_their_warnings():
    with pytest.warns(pliant.SceneWarning, match="already buckled"):
        found = pliant.modes("column", 1, buckling=True)
    assert 0.042 * found["modes"][0]["load_factor"] == pytest.approx(0.03672, rel=0.01)


def test_shapes_are_drawn_and_animated():
    simulation = pliant.Simulation("column")
    assert b"mode 2: 27." in pliant.draw_modes(simulation, 2, dark=True).to_bytes("svg")
    assert pliant.animate_modes(simulation, 1, width=200).to_bytes().startswith(b"GIF89a")
    with pytest.raises(TypeError, match="plots"):
        pliant.draw_modes(simulation, plots="top")


@pytest.mark.parametrize("n", [0, 101, 1.5, "3"])
def test_a_bad_count_is_refused(n):
    with pytest.raises(pliant.InputError):
        pliant.modes("column", n)
