#!/usr/bin/python3
"""Times scree.marching_cubes beside scikit-image's, from a NumPy array to NumPy arrays, so with all copies.

After ./run: PYTHONPATH=build/python scripts/time_marching_cubes.py
"""

import argparse
import functools
import importlib
import time
from collections.abc import Callable
from typing import Any

import numpy
import scree
from numpy.typing import NDArray

# scikit-image has no type hints.
skimage_measure: Any = importlib.import_module("skimage.measure")


def gyroid(edge: int) -> NDArray[numpy.float32]:
    """A surface that winds through the whole array, and repeats every 64 samples."""
    angles = (numpy.arange(edge, dtype=numpy.float32) + 0.3) * numpy.float32(2 * numpy.pi / 64)
    x, y, z = numpy.ix_(angles, angles, angles)
    samples = numpy.sin(x) * numpy.cos(y) + numpy.sin(y) * numpy.cos(z) + numpy.sin(z) * numpy.cos(x)
    return numpy.asarray(samples, numpy.float32)


def report(name: str, march: Callable[..., Any], volume: NDArray[numpy.float32], runs: int) -> None:
    march(volume[:32, :32, :32], 0.1)  # Compiles the kernels, which is not timed.
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        triangles = len(march(volume, 0.1)[1])
        seconds.append(time.perf_counter() - start)
    print(f"{name}: {numpy.median(seconds):.3f} s, {triangles:,} triangles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--edge", type=int, default=512, help="samples along each side (default: 512)")
    parser.add_argument("--runs", type=int, default=3, help="runs of each, whose median is printed (default: 3)")
    options = parser.parse_args()
    if options.edge < 32 or options.runs < 1:
        parser.error("--edge must be 32 or more, and --runs 1 or more")
    volume = gyroid(options.edge)
    with scree.Device() as device:
        print(f"A gyroid of {options.edge}^3 float32 samples, on {device.name}")
        report("Scree", functools.partial(scree.marching_cubes, device=device), volume, options.runs)
    report("scikit-image", skimage_measure.marching_cubes, volume, options.runs)


if __name__ == "__main__":
    main()
