"""Builds the Python package's wheel, with the C library in it.

The library is compiled with CMake, unless SCREE_C_LIBRARY gives the path of one that is built already.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
# Setuptools would use build/, which is CMake's.
BUILD = "build-wheel"


def compile_library() -> Path:
    folder = ROOT / BUILD / "cmake"
    options = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O2", "-DCMAKE_UNITY_BUILD=ON",
               "-DSCREE_BUILD_APP=OFF", "-DSCREE_BUILD_TESTS=OFF"]
    try:
        subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *options], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"{error}\nScree needs the `build` packages of packages.txt, which ./run installs.") from error
    subprocess.run(["cmake", "--build", folder, "--target", "scree_python"], check=True)
    return next((folder / "python" / "scree").glob("*scree_c.*"))


class BuildWithLibrary(build_py):
    def run(self) -> None:
        given = os.environ.get("SCREE_C_LIBRARY")
        if given and not Path(given).is_file():
            raise SystemExit(f"SCREE_C_LIBRARY is {given}, which is no file. Give the full path of libscree_c.so.")
        package = Path(self.build_lib, "scree")
        shutil.rmtree(package, ignore_errors=True)
        super().run()
        shutil.copy(given or compile_library(), package)


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    """The library is loaded with ctypes, so it depends on the platform but not on Python's version."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r"project\(scree VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0],
    distclass=BinaryDistribution,
    cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython},
    options={"build": {"build_base": BUILD}},
)
