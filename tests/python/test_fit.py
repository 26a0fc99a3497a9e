import math

import numpy as np
import pytest

import pliant

FALL = {
    "pliant": 2,
    "parameters": {"g": "3 m/s^2", "share": 1},
    "gravity": [0, "-g * share"],
    "duration": "40 ms",
    "bodies": [{"name": "block", "pixels": {"grid": [2, 2], "size": [0.01, 0.01]}}],
    "probes": [{"name": "speed", "type": "velocity", "body": "block"}],
}
TIMES = np.linspace(0.005, 0.04, 9)


def test_fits_arrays_with_gaps():
    speeds = -9.81 * TIMES
    speeds[3] = math.nan
    result = pliant.fit(FALL, {"t": TIMES, "speed.y": speeds}, "g")
    assert result["parameters"] == {"g": pytest.approx(9.81, rel=1e-3)}
    assert result["errors"]["g"] < 0.01 and result["rms"] < 1e-4
    assert result["curves"][0]["simulated"] == pytest.approx(np.delete(speeds, 3), rel=1e-3)
    assert result["scene"].layout()["parameters"][0]["value"] == result["parameters"]["g"]
    assert b"measured" in result["figure"].to_bytes("svg")


def test_gives_each_table_its_own_maps(tmp_path):
    file = tmp_path / "lab.csv"
    file.write_text("Time (ms);down (mm/s)\n110;49,05\n130;147,15\n")
    data = [pliant.Data(file, {"t": "t - 0.1 s", "share": 0.5}), {"t": TIMES, "down": 9.81 * TIMES}]
    result = pliant.fit(FALL, data, {"g": (1, None)}, map={"speed.y": "-down"})
    assert result["parameters"]["g"] == pytest.approx(9.81, rel=1e-3)
    assert result["rms"] < 1e-4


def test_warns_of_what_it_cannot_tell_apart():
    with pytest.warns(pliant.SceneWarning, match="cannot tell"):
        result = pliant.fit(FALL, {"t": TIMES, "speed.y": -9.81 * TIMES}, ["g", "share"])
    assert result["indistinguishable"] == [["g", "share"]]
    assert result["errors"]["g"] == math.inf


@pytest.mark.parametrize(
    "data, vary, message",
    [
        ("missing.csv", "g", "missing.csv"),
        (3, "g", "a file or a dict of columns"),
        ({"t": [1, 2], "speed.y": [1]}, "g", "all of one length"),
        ({"t": TIMES, "sped.y": TIMES}, "g", 'Did you mean "speed.y"'),
        ({"t": TIMES, "speed.y": TIMES}, {"g": 3}, r"must be \(min, max\)"),
    ],
)
def test_refuses_mistakes(data, vary, message):
    with pytest.raises(pliant.InputError, match=message):
        pliant.fit(FALL, data, vary)
