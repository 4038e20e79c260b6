#!/usr/bin/python3
"""Prints how far a picture is from a path-traced one: light_error.py PICTURE.npy REFERENCE.npy

Both are clipped to 1 and encoded with a gamma of 2.2, as a screen shows them.
"""

import sys

import numpy


def main(picture_path: str, reference_path: str) -> None:
    picture, reference = (numpy.load(path).clip(0, 1) ** (1 / 2.2) for path in (picture_path, reference_path))
    error = picture - reference
    print(f"rms {100 * numpy.sqrt((error**2).mean()):.1f}%, bias {100 * error.mean():+.1f}%")


if __name__ == "__main__":
    main(*sys.argv[1:])
