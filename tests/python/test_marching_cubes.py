"""scree.marching_cubes beside scikit-image's."""

import unittest

import numpy
import scree
from numpy.testing import assert_allclose
from scipy.spatial import KDTree
from skimage import measure


def ellipsoid():
    """It is off center, differs along each axis, and is cut by the array's border."""
    i, j, k = numpy.ogrid[:14, :19, :24]
    return 100 - 30 * numpy.sqrt(((i - 6.2) / 4.1) ** 2 + ((j - 8.4) / 6.3) ** 2 + ((k - 17.3) / 9.2) ** 2)


def winding(vertices, faces, normals):
    """For each face: 1 if it is counterclockwise seen from where its normals point, and -1 if not."""
    a, b, c = vertices[faces].transpose(1, 0, 2)
    return numpy.sign((numpy.cross(b - a, c - a) * normals[faces].sum(axis=1)).sum(axis=1))


class MarchingCubes(unittest.TestCase):
    def assert_like_skimage(self, volume, level, spacing=(1, 1, 1)):
        vertices, faces, normals = scree.marching_cubes(volume, level, spacing=spacing)
        their_vertices, their_faces, their_normals, _ = measure.marching_cubes(volume, level, spacing=spacing)
        self.assertEqual((vertices.shape, faces.shape), (their_vertices.shape, their_faces.shape))
        self.assertEqual((faces.dtype, normals.dtype), (their_faces.dtype, their_normals.dtype))
        distances, twins = KDTree(their_vertices).query(vertices)
        # Scree keeps vertices a little away from the samples, so that no triangle is degenerate.
        self.assertLess(distances.max(), 0.01 * max(spacing))
        area = measure.mesh_surface_area
        assert_allclose(area(vertices, faces), area(their_vertices, their_faces), rtol=0.01)
        # scikit-image's normals ignore the spacing.
        their_normals = their_normals / spacing
        their_normals /= numpy.linalg.norm(their_normals, axis=1, keepdims=True)
        self.assertGreater((normals * their_normals[twins]).sum(axis=1).mean(), 0.95)
        their_winding = winding(their_vertices, their_faces, their_normals)
        self.assertEqual(set(winding(vertices, faces, normals)), set(their_winding))

    def test_gives_the_same_vertices_normals_and_winding(self):
        self.assert_like_skimage(ellipsoid(), 70)
        self.assert_like_skimage(ellipsoid(), 70, spacing=(2.5, 1, 0.5))
        self.assert_like_skimage(-ellipsoid(), None)

    def test_takes_arrays_of_any_layout(self):
        volume = ellipsoid().astype("float32")
        for view in (volume.T, volume[::-1, 1:, ::2], numpy.asfortranarray(volume), volume.astype(">f4")):
            with self.subTest(strides=view.strides):
                self.assert_like_skimage(view, 70)

    def test_takes_arrays_of_any_real_type(self):
        for dtype in ("uint8", "int8", "int16", ">i2", "uint16", "int32", "int64", "float16"):
            with self.subTest(dtype):
                self.assert_like_skimage(ellipsoid().astype(dtype), 70.47)
        self.assert_like_skimage((ellipsoid() - 100).astype("int16"), -29.5)
        self.assert_like_skimage(ellipsoid() > 70, 0.5)

    def test_keeps_the_precision_of_doubles_far_from_zero(self):
        ramp = numpy.broadcast_to(numpy.arange(8.0), (3, 3, 8))
        vertices = scree.marching_cubes(ramp + 1e9, 1e9 + 4.25)[0]
        numpy.testing.assert_allclose(vertices[:, 2], 4.25, atol=1e-4)

    def test_samples_that_are_not_finite_leave_the_mesh_finite(self):
        volume = ellipsoid()
        volume[6, 8, 17], volume[1, 1, 1], volume[6, 8, 12] = numpy.nan, numpy.inf, -numpy.inf
        vertices, _, normals = scree.marching_cubes(volume, 70)
        self.assertTrue(numpy.isfinite(vertices).all() and numpy.isfinite(normals).all())

    def test_bad_input_is_a_value_error_that_names_the_cause(self):
        for words, volume, level, spacing in (
            ("three axes", numpy.zeros((4, 4)), 0, (1, 1, 1)),
            ("three axes", numpy.zeros((4, 1, 4)), 0, (1, 1, 1)),
            ("real numbers", numpy.zeros((4, 4, 4), complex), 0, (1, 1, 1)),
            ("no surface at 500", ellipsoid(), 500, (1, 1, 1)),
            ("`level` must be finite", ellipsoid(), numpy.nan, (1, 1, 1)),
            ("spacing", ellipsoid(), 70, (1, 0, 1)),
            ("spacing", ellipsoid(), 70, (1, 1)),
            ("spacing", ellipsoid(), 70, (1, 1, 1e50)),
        ):
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                scree.marching_cubes(volume, level, spacing=spacing)
