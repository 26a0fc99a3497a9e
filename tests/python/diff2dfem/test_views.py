import io
import json
import threading
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest
from PIL import Image

import pliant.diff2dfem as D

viz = pytest.importorskip("pliant.diff2dfem.viz")
pytestmark = pytest.mark.filterwarnings("ignore::pliant.SceneWarning")


@pytest.fixture
def bent(monkeypatch):
    """Two beams that cables bend by different amounts, and their frames."""
    monkeypatch.setattr("webbrowser.open", lambda url: False)
    model = D.Model()
    model.add_ground(-0.004)
    beams = [model.add_soft_body(np.ones((4, 16)), (0.016, 0.004), (0, 0), env_id=i) for i in range(2)]
    model.finalize()
    for beam in beams:
        model.set_kinematic_constraint(beam, range(5))
        cable = model.add_tendon(beam, through=[(x, 0.002) for x in np.linspace(-0.008, 0.008, 17)])
        model.set_tendon_tension(cable, 40 * (beam + 1))
    frames = [model.get_x()]
    for _ in range(2):
        D.ImplicitIntegrator().simulate(model, 2e-3)
        frames.append(model.get_x())
    return model, frames


def test_a_drawing_is_in_metres_and_coloured_by_its_field(bent):
    model, _ = bent
    plain = viz.draw(model, env=1)
    assert np.array_equal(plain.collections[0].get_paths()[0].vertices[:3], model.get_x()[model.me.tri[128]])
    assert len(plain.lines) == 1 and len(plain.figure.axes) == 1
    assert len(viz.draw(model, values=model.me.mu).figure.axes) == 1
    assert viz.draw(model, field="stress").figure.axes[1].get_ylim() == (0, model.element_stress(handle=0).max())
    colours = viz.draw(model, field="stress", signed=True, cmap="jet").collections[0].get_facecolors()
    stress = model.element_stress(handle=0, signed=True)
    assert colours[stress.argmin(), 2] > colours[stress.argmin(), 0]


def test_poses_on_the_same_axes_keep_their_colours_and_stay_in_sight():
    model = D.Model()
    model.add_affine_body(np.ones((2, 2)), (1, 1), (0, 0))
    axes = viz.draw(model.finalize(), margin=0, color="red")
    viz.draw(model, ax=axes, x=model.get_x() + [5, 0], margin=0, color=np.array([0, 0, 1.0]))
    assert [pose.get_facecolors().tolist() for pose in axes.collections] == [[[1, 0, 0, 1]], [[0, 0, 1, 1]]]
    assert axes.get_xlim() == (-0.5, 5.5)


def test_animations(bent, tmp_path):
    model, frames = bent
    viz.animate(model, frames, tmp_path / "a.gif", dpi=30)
    viz.animate(model, frames, tmp_path / "b.gif", dpi=30, field="strain", titles="abc", clim=(0, 0.1), cmap="jet")
    bounds = ((-0.01, -0.01), (0.01, 0.01))
    viz.animate(model, frames, tmp_path / "c.gif", dpi=30, envs="all", field="stress", panel_titles="ab", bounds=bounds)
    gifs = [Image.open(tmp_path / f"{name}.gif") for name in "abc"]
    assert [gif.n_frames for gif in gifs] == [3, 3, 3] and gifs[2].width > gifs[0].width


def test_a_headless_renderer_has_pixels(bent):
    model, frames = bent
    renderer = D.Renderer(
        model, envs="all", width=320, height=200, headless=True, bounds=((-0.01, -0.01), (0.01, 0.01))
    )
    renderer.begin_frame(model.time)
    renderer.render()
    renderer.end_frame()
    now = renderer.pixels()
    renderer.draw(x=frames[0])
    assert now.shape == (200, 320, 3) and now.dtype == np.uint8 and not np.array_equal(now, renderer.pixels())
    start = time.monotonic()
    renderer.play(frames, 2e-3, speed=0.05)
    assert time.monotonic() - start >= 0.08 and np.array_equal(now, renderer.pixels())
    renderer.hold()


def test_the_page_follows_pauses_and_closes(bent):
    model, frames = bent
    renderer = D.Renderer(model, width=320, height=200)

    def ask(route, method="GET", root=renderer.url):
        with build_opener(ProxyHandler({})).open(Request(root + route, method=method), timeout=60) as reply:
            return reply.read()

    assert renderer.url.startswith("http://127.0.0.1:") and b"live.js" in ask("") and ask("live.js")
    with pytest.raises(HTTPError, match="404"):
        ask("first", root=renderer.url.rsplit("/", 2)[0] + "/")
    with pytest.raises(HTTPError, match="400"):
        ask("picture?x=nan&y=0&scale=1&mesh=false")

    ask("pause", "POST")
    loop = threading.Thread(target=lambda: (renderer.draw(x=frames[0]), renderer.hold()))
    loop.start()
    while json.loads(ask("next?after=0")) == 0:
        pass
    query = "&".join(f"{key}={value}" for key, value in json.loads(ask("first")).items())
    assert np.array_equal(Image.open(io.BytesIO(ask(f"picture?{query}"))).convert("RGB"), renderer.pixels())
    assert renderer.paused and loop.is_alive()
    ask("close", "POST")
    loop.join()
    assert not renderer.is_running()
    renderer.draw()
    renderer.close()
