"""No call writes over a file that its scene was made from."""

import pickle
import shutil
from pathlib import Path

import pytest
from conftest import ROOT

import pliant

pytestmark = pytest.mark.filterwarnings("ignore::pliant.SceneWarning")

FINGER = """{"pliant": 2, "duration": 0.002, "parameters": {"g": {"value": 1, "min": 0, "max": 2}}, "gravity": [0, "g"],
  "bodies": [{"name": "finger", "pixels": {"image": "finger.png", "size": [0.08, 0.02], "columns": 40}}],
  "probes": [{"name": "rise", "type": "displacement", "body": "finger"}]}"""
HISTORY = {"minimize": "rise.y", "evaluations": 2, "existing": "overwrite"}


@pytest.fixture
def finger(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/docs/samples/finger.png", tmp_path)
    Path("finger.json").write_text(FINGER)
    for link in "link.gif", "h.csv.gradients":
        Path(link).symlink_to("finger.png")
    return pliant.Scene("finger.json")


@pytest.mark.parametrize(
    "call",
    [
        lambda scene: pliant.draw("finger.json").save("finger.png"),
        lambda scene: pliant.draw(pliant.Simulation(scene)).save("./finger.png"),
        lambda scene: pliant.draw(pliant.Batch(scene.sweep(g=[0, 1]))).save("finger.png"),
        lambda scene: pliant.draw(pickle.loads(pickle.dumps(scene))).save("finger.png"),
        lambda scene: pliant.draw(pliant.Scene.parse(FINGER).to_dict()).save("finger.png"),
        lambda scene: pliant.animate(scene).save("link.gif"),
        lambda scene: scene.save("finger.png"),
        lambda scene: pliant.optimize(scene, "g", history="finger.json", **HISTORY),
        lambda scene: pliant.optimize(lambda _: "finger.json", {"a": (0, 1)}, history="finger.png", **HISTORY),
        lambda scene: pliant.optimize_fill(scene, "finger", history="h.csv", **HISTORY),
    ],
)
def test_a_call_spares_the_files_of_its_scene(finger, call):
    with pytest.raises(pliant.InputError, match="the scene was made from this file"):
        call(finger)
    assert Path("finger.png").read_bytes() == (ROOT / "tests/docs/samples/finger.png").read_bytes()
    assert Path("finger.json").read_text() == FINGER


def test_the_files_are_known_from_any_folder(finger, tmp_path, monkeypatch):
    picture = pliant.draw(finger)
    Path("figures").mkdir()
    monkeypatch.chdir("figures")
    picture.save("finger.png")
    with pytest.raises(pliant.InputError, match="finger.png: the scene was made from"):
        picture.save("../finger.png")


def test_an_edit_can_be_saved_in_place(finger):
    finger.set_parameter("g", 2)
    finger.save("finger.json")
    assert pliant.Scene("finger.json").to_json() == finger.to_json()
