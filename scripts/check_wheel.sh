#!/usr/bin/env bash
# Builds the Python package's source archive, and a wheel from that. Then it installs the wheel and, outside the checkout,
# loads a world, pours, ticks and draws. The wheel takes the library in build/, or the one that SCREE_C_LIBRARY names.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH
export SCREE_C_LIBRARY=${SCREE_C_LIBRARY:-$root/build/libscree_c.so}

# Debian's Python has the build tools and NumPy, so nothing is downloaded.
/usr/bin/python3 -m build --no-isolation --outdir dist "$root" >log 2>&1 || { tail -n 20 log && exit 1; }
/usr/bin/python3 -m venv --system-site-packages venv
venv/bin/pip install --quiet --no-index dist/scree-*-py3-none-linux_*.whl

# The source archive has what CMake needs, for a wheel that is given no library.
tar -xf dist/scree-*.tar.gz
cmake -S scree-*/ -B configured -G Ninja -DSCREE_BUILD_APP=OFF -DSCREE_BUILD_TESTS=OFF >/dev/null

venv/bin/python - <<'PYTHON'
import sys
from pathlib import Path

import scree

assert Path(scree.__file__).is_relative_to(sys.prefix), scree.__file__
assert Path(scree.__file__).with_name("py.typed").exists()
world = scree.load("dam")
poured = world.pour(scree.Sphere((140, 90, 150), 8), "sand").placed["sand"]
world.step(10)
assert poured == world.count()["sand"] == 2176
picture = world.render(160, 90, quality="low")
assert picture.shape == (90, 160, 3) and picture.std() > 20
picture.save("dam.png")
print(f"The wheel of Scree {scree.__version__} pours and draws.")
PYTHON
