import numpy as np
import pytest

import pliant

STRETCH = np.linspace(1, 4, 13)


def gent_curve(power):
    across, thickness = STRETCH**power, STRETCH ** (-1 - power)
    slack = 1 - (STRETCH**2 + across**2 + thickness**2 - 3) / 50
    return {"stretch": STRETCH, "stress (kPa)": 40 * (STRETCH**2 - thickness**2) / slack / STRETCH}


def test_fits_arrays_and_files_to_a_material_that_a_scene_takes(tmp_path):
    file = tmp_path / "shear.csv"
    np.savetxt(file, np.column_stack(list(gent_curve(0).values())), delimiter=",", header="stretch,stress (kPa)")
    fit = pliant.fit_material(uniaxial=gent_curve(-0.5), shear=[file], biaxial=gent_curve(1), model="gent")
    assert fit["material"] == {"model": "gent", "shear_modulus": 40e3, "Jm": 50}
    assert [curve["test"] for curve in fit["curves"]] == ["uniaxial", "shear", "equibiaxial"]
    np.testing.assert_allclose(fit["curves"][2]["fitted"], fit["curves"][2]["measured"], atol=1e-3)
    assert fit["ranges"]["shear"]["data"] == [1, 4]
    assert fit["figure"].to_bytes("png").startswith(b"\x89PNG")

    scene = pliant.Scene("tensile_test")
    scene.set("materials.ecoflex", fit["material"])
    assert pliant.run(scene)["probes"]["force"][0] == pytest.approx(fit["curves"][0]["measured"][-1] * 20e-6, rel=0.05)


def test_warns_of_a_poor_fit():
    with pytest.warns(pliant.SceneWarning, match="the law misses this curve"):
        pliant.fit_material(biaxial=gent_curve(1), model="neo_hookean")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({}, "there is no curve"),
        ({"uniaxial": 3}, r"uniaxial\[0\] must be a file or a dict"),
        ({"shear": {"stretch": [1, 2]}}, r"shear\[0\].*there is no column of stresses"),
        ({"uniaxial": gent_curve(-0.5), "terms": 4}, "terms must be"),
    ],
)
def test_refuses(arguments, message):
    with pytest.raises(pliant.InputError, match=message):
        pliant.fit_material(**arguments)
