import re

import pytest
from conftest import ROOT


@pytest.mark.filterwarnings("ignore::pliant.SceneWarning")
@pytest.mark.parametrize("page, extras", [("python.md", "torch gymnasium distributed"), ("diff2dfem.md", "")])
def test_the_manuals_code_runs(page, extras, tmp_path, monkeypatch, capsys):
    for extra in extras.split():
        pytest.importorskip(extra)
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert printed and "nan" not in printed
