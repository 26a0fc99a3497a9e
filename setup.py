"""Has CMake build the wheel's extension. pyproject.toml has the rest."""

import os
import re
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        import pybind11

        folder = Path(self.build_temp).resolve()
        options = ["PLIANT_PYTHON=ON", "PLIANT_PROGRAM=OFF", f"Python_EXECUTABLE={sys.executable}"]
        options.append(f"pybind11_DIR={pybind11.get_cmake_dir()}")
        self.spawn(["cmake", "-S", str(ROOT), "-B", str(folder), *(f"-D{option}" for option in options)])
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        self.spawn(["cmake", "--build", str(folder), "--target", "pliant_python", "--parallel", jobs])

        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "python/pliant" / module.name, module)
        # The live view in notebooks. It is there if ./run build has made the page.
        script = ROOT / "web/dist/embed/pliant-scene.js"
        if script.exists():
            shutil.copy(script, module.parent)


setup(
    version=re.findall(r"project\(pliant\s+VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("pliant._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
