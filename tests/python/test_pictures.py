import io

import numpy as np
import pytest
from PIL import Image

import pliant


def test_a_scene_and_its_simulation_draw_alike(beam):
    simulation = pliant.Simulation(beam)
    at_rest = pliant.draw(simulation).pixels()
    simulation.run()
    assert np.array_equal(pliant.draw(simulation).pixels(), pliant.draw(beam).pixels())
    assert not np.array_equal(at_rest, pliant.draw(beam).pixels())
    assert np.array_equal(Image.open(io.BytesIO(simulation._repr_png_())).convert("RGB"), pliant.draw(beam).pixels())


def test_formats_go_by_the_name(beam, tmp_path):
    picture = pliant.draw(beam.sweep(T=[10, 40]), times=[0, 0.02], captions=["<slack>", "taut"], plots="tip.y")
    for name, start in {"a.PNG": b"\x89PNG", "a.pdf": b"%PDF", "a.svg": b"<"}.items():
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "&lt;slack&gt;" in (tmp_path / "a.svg").read_text()
    assert Image.open(tmp_path / "a.PNG").width == 1400


def test_a_run_is_saved_as_a_gif(beam, tmp_path):
    pliant.animate(beam, frames=6).save(tmp_path / "scene.gif")
    assert Image.open(tmp_path / "scene.gif").n_frames == 6

    simulation = pliant.Simulation(beam)
    recording = pliant.Recording(simulation, field="signed_strain")
    for tension in 10, 30, 60:
        simulation.command("cable", "tension", tension)
        simulation.step(3)
        recording.capture()
    assert Image.open(io.BytesIO(pliant.animate(recording, plots="all").to_bytes())).n_frames == 3


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda scene: pliant.draw([]), "nothing to draw"),
        (lambda scene: pliant.draw(scene, times=[5]), "times"),
        (lambda scene: pliant.draw(scene, width=np.nan), "width"),
        (lambda scene: pliant.draw(scene, plots="top"), "top"),
        (lambda scene: pliant.draw(scene, bounds=[[1, 1], [0, 0]]), "bounds"),
        (lambda scene: pliant.draw(scene).pixels(zoom=1000), "zoom"),
        (lambda scene: pliant.draw(scene).save("a.jpg"), "jpg"),
        (lambda scene: pliant.animate(pliant.Recording(pliant.Simulation(scene))), "at least one"),
    ],
)
def test_a_mistake_is_named(beam, mistake, message):
    with pytest.raises(pliant.InputError, match=message):
        mistake(beam)
