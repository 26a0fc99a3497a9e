import copy
import json
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import pliant

PROGRAM = Path(pliant._core.__file__).parents[2] / "bin/pliant"


def test_run_gives_what_the_program_prints():
    command = [PROGRAM, "run", "tendon_beam", "--set", "T=25", "--json"]
    printed = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    result = pliant.run("tendon_beam", T=25)
    assert list(result) == list(printed)
    assert {**result, "solve_seconds": 0} == {**printed, "solve_seconds": 0}


def test_a_name_a_path_a_dict_and_a_text_are_one_scene():
    path = ROOT / "examples/end_load.json"
    sources = ["end_load", path, str(path), json.loads(path.read_text()), pliant.Scene.parse(path.read_text())]
    assert len({pliant.run(source)["state_hash"] for source in sources}) == 1
    assert "end_load" in pliant.examples()


def test_a_parameter_may_have_any_name(beam):
    for name in "scene", "self", "progress", "source":
        beam.set(f"parameters.{name}", 1)
    assert pliant.run(beam, scene=2, self=2, progress=2, source=np.float32(2), T="10 + 10")["steps"] == 10


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(beam, tmp_path, encoding):
    beam.set("title", "Café")
    path = tmp_path / "my scène.json"
    path.write_bytes(("// a note\n" + beam.to_json()).replace("\n", "\r\n").encode(encoding))
    assert pliant.Scene(path).to_dict() == beam.to_dict()


def test_saving_copying_and_pickling_lose_nothing(beam, tmp_path):
    beam.set("x-note", {"who": ["me", None, True]})
    beam.save(tmp_path / "beam.json")
    for other in pliant.Scene(tmp_path / "beam.json"), pickle.loads(pickle.dumps(beam)), copy.copy(beam):
        assert other.to_json() == beam.to_json()
        other.set("dt", 1)
    assert "dt" not in beam.to_dict()


def test_arrays_of_pixels_have_row_0_at_the_bottom():
    scene = pliant.Scene()
    mask, stiffness = np.array([[1, 1], [1, 0]]), np.array([[1.0, 2], [3, 4]])
    scene.add("bodies", name="corner", pixels={"mask": mask, "size": np.array([2, 2])}, E_scale=stiffness)
    body = scene.to_dict()["bodies"][0]
    assert body["pixels"]["rows"] == ["#.", "##"]
    assert body["E_scale"] == [[3, 4], [1, 2]]
    assert scene.layout()["bodies"][0]["area"] == 3


def test_a_dict_finds_its_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("mask.npy", np.ones((3, 4), bool))
    scene = pliant.Scene(
        {"pliant": 2, "bodies": [{"name": "b", "pixels": {"image": Path("mask.npy"), "size": [4, 3]}}]}
    )
    assert len(scene.layout()["bodies"][0]["triangles"]) == 24


def test_a_sweep_varies_the_last_parameter_fastest(beam):
    scenes = beam.sweep(T=np.array([1, 2]), E=["1 MPa", 2e6])
    values = [[parameter["value"] for parameter in scene.layout()["parameters"]] for scene in scenes]
    assert values == [[1, 1e6], [1, 2e6], [2, 1e6], [2, 2e6]]


def test_errors_carry_the_cores_message_and_place(beam):
    beam.set("bodies[0].material", "silicon")
    with pytest.raises(pliant.InputError, match='Did you mean "silicone"') as raised:
        pliant.run(beam)
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, ValueError) and isinstance(error, pliant.Error)
    assert error.path == "bodies[0].material"


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda scene: pliant.Scene("pnuenet"), 'pnuenet: no such file or example. Did you mean "pneunet"'),
        (lambda scene: pliant.Scene("\udcff.json"), "no such file"),
        (lambda scene: pliant.Scene(scene.to_json()), "Scene.parse"),
        (lambda scene: pliant.Scene(scene, t=1), 'no parameter "t"'),
        (lambda scene: scene.set_parameter("T", np.nan), "T must be finite"),
        (lambda scene: scene.set("dt", float("inf")), "dt must be finite"),
        (lambda scene: scene.set("bodies[0].fill", np.array([1, np.nan])), r"bodies\[0\].fill\[1\] is NaN"),
        (lambda scene: scene.set("bodies[3].mu", 1), "no such place"),
        (lambda scene: scene.set("gravity", {1, 2}), "gravity must be real numbers"),
        (lambda scene: scene.add("body", name="b"), "section must be"),
        (lambda scene: scene.add("bodies", name="b", pixels={"image": "nowhere.png", "size": [1, 1]}), "nowhere.png"),
        (lambda scene: scene.add("bodies", name="b", pixels={"mask": [[1, 0.01]]}), "mask holds 0.01"),
        (lambda scene: scene.add("bodies", name="b", pixels={"mask": [[1, -1]]}), "mask holds -1"),
        (lambda scene: scene.sweep(T=3), "T must be a list"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(beam, mistake, message):
    before = beam.to_json()
    with pytest.raises(pliant.InputError, match=message):
        mistake(beam)
    assert beam.to_json() == before


def test_a_notebook_gets_the_live_element_with_text_as_text(beam, tmp_path, monkeypatch):
    (tmp_path / "embed").mkdir()
    monkeypatch.setenv("PLIANT_WEB", str(tmp_path))
    assert beam._repr_html_() is None
    (tmp_path / "embed/pliant-scene.js").write_text("the_script()")
    beam.set("title", "</script><b>")
    html = beam._repr_html_()
    assert "the_script()" in html and html.count("</script>") == 2
    assert json.loads(html.split('json">')[1].split("</script>")[0]) == beam.to_dict()
