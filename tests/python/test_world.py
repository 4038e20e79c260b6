import copy
import gc
import io
import tempfile
import unittest
from pathlib import Path

import numpy
import scree
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scree import Box, Camera, Sphere


class WorldTest(unittest.TestCase):
    def setUp(self):
        self.world = self.enterContext(scree.create((32, 24, 16)))
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def cube(self, material):
        return numpy.full((4, 4, 4), self.world.materials[material])


class Cells(WorldTest):
    def test_are_indexed_by_z_y_x(self):
        self.world.place(Box((5, 0, 3), (6, 2, 4)), "wood")
        cells = self.world.cells()
        self.assertEqual((cells.shape, cells.dtype), ((16, 24, 32), numpy.uint8))
        assert_array_equal(numpy.argwhere(cells == self.world.materials["wood"]), [[3, 0, 5], [3, 1, 5]])
        assert_array_equal(self.world.cells(Box((4, 0, 2), (9, 3, 4))), cells[2:4, 0:3, 4:9])

    def test_poured_sand_fills_only_air_falls_and_is_kept(self):
        self.world.place(Box((0, 0, 0), (32, 8, 16)), "stone")
        poured = self.world.pour(Box((14, 6, 6), (18, 14, 10)), "sand")
        self.assertEqual((poured.placed, poured.removed), ({"sand": 96}, {}))
        self.assertTrue(self.world.run_until_rest(300))
        self.assertEqual(self.world.count(), {"stone": 4096, "sand": 96})
        self.assertEqual(self.world.count(Box((0, 13, 0), (32, 24, 16))), {})

    def test_stamps_erasing_painting_and_explosions_report_their_cells(self):
        model = numpy.array([[[7, 11, 0]], [[12, 10, 1]]]).T
        self.world.stamp(model, (4, 0, 9))
        assert_array_equal(self.world.cells(Box((4, 0, 9), (6, 1, 12))), model)
        everything = self.world.bounds
        self.assertEqual(self.world.paint(everything, (255, 0, 0), only=["wood", 11]).painted, 2)
        self.assertEqual(self.world.erase(everything, only="Ice").removed, {"ice": 1})
        self.assertEqual(self.world.explode((5, 0, 10), only="stone").removed, {"stone": 1})

    def test_an_emitter_pours_until_it_is_removed(self):
        emitter = self.world.add_emitter(Sphere((8.5, 8.5, 8.5), 0.5), "sand", start=2)
        self.world.step(8)
        emitter.remove()
        self.world.step(8)
        self.assertEqual(self.world.count(), {"sand": 2})

    def test_a_ray_finds_the_first_cell(self):
        self.world.place(Box((0, 0, 0), (32, 4, 16)), "stone")
        hit = self.world.cast_ray((5.5, 20, 7.5), (0, -1, 0))
        self.assertEqual(hit, scree.RayHit((5, 3, 7), (0, 1, 0), 16, "stone", None, None))
        self.assertIsNone(self.world.cast_ray((5.5, 20, 7.5), (0, -1, 0), only="wood"))


class Files(WorldTest):
    def test_a_save_resumes_exactly(self):
        self.world.pour(Sphere((16, 16, 8), 4), "water")
        self.world.step(5)
        self.world.save(self.folder / "größe.scree")
        resumed = scree.load(self.folder / "größe.scree")
        for world in (self.world, resumed):
            world.step(5)
        self.assertEqual((resumed.tick, resumed.state_hash()), (10, self.world.state_hash()))
        resumed.set_wind((8, 0, 0))
        self.assertNotEqual(resumed.state_hash(), self.world.state_hash())

    def test_a_scene_takes_overrides_and_a_region_and_gives_its_warnings(self):
        world = scree.load("dam", overrides=["seed=5"], region=Box((0, 0, 0), (16, 24, 8)))
        self.assertEqual((world.seed, world.cells().shape), (5, (8, 24, 16)))
        scene = self.folder / "small.toml"
        scene.write_text("size = [16, 16, 16]\nsoftware_size = [8, 8, 8]\n")
        if world.device.software:
            with self.assertWarnsRegex(RuntimeWarning, "software"):
                scree.load(scene)

    def test_a_mesh_has_arrays_and_is_written(self):
        self.world.place(Box((1, 0, 2), (3, 3, 6)), "stone", color=(10, 200, 30))
        mesh = self.world.mesh()
        assert_array_equal([mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)], [[1, 0, 2], [3, 3, 6]])
        assert_array_equal(mesh.colors, [[10, 200, 30]] * 12)
        assert_allclose(numpy.linalg.det(mesh.vertices[mesh.faces]).sum() / 6, 24, rtol=1e-5)
        mesh.save(self.folder / "box.stl")
        self.assertEqual((self.folder / "box.stl").stat().st_size, 84 + 12 * 50)


class Movers(WorldTest):
    def test_a_body_lands_and_reports_it(self):
        self.world.enable_events(contacts=True)
        body = self.world.add_body(self.cube("metal"), (8, 12, 8))
        body.teleport((16, 6, 8))
        body.set_velocity((0, 0, 1))
        body.apply_impulse((0, 0, -body.mass))
        assert_allclose(body.velocity, 0, atol=1e-9)
        self.world.step(40)
        assert_allclose(body.position, (16, 2, 8), atol=0.2)
        contact = self.world.take_events().contacts[0]
        self.assertEqual((contact.body, contact.character), (body.id, None))
        self.assertEqual((self.world.cells() == self.world.materials["metal"]).sum(), 64)
        self.assertEqual(self.world.bodies(), [body])
        body.remove()
        self.assertRaises(scree.InvalidIdError, lambda: body.position)

    def test_a_character_walks_to_its_goal_and_touches_the_ground(self):
        self.world.place(Box((0, 0, 0), (32, 2, 16)), "soil")
        walker = self.world.add_character((4, 2, 8), height=8)
        walker.walk_to((20, 2, 8))
        self.world.step(70)
        self.assertEqual((walker.path_status, self.world.characters()), ("arrived", [walker]))
        assert_allclose(walker.position, (20, 2, 8), atol=2)
        self.world.enable_events(touches=True, sensors=[Box((0, 0, 0), (2, 2, 2))])
        self.world.step()
        touches = [(one.tick, one.character, one.sensor, one.materials) for one in self.world.take_events().touches]
        self.assertEqual(touches, [(71, walker.id, None, {"soil"}), (71, None, 0, {"soil"})])


class Pictures(WorldTest):
    def setUp(self):
        super().setUp()
        self.world.place(Box((0, 0, 0), (16, 12, 4)), "stone", color=(220, 20, 20))
        # The wall fills the lower left of the picture.
        self.camera = Camera((16, 12, 24), (16, 12, 0), fov=40)

    def test_are_rows_of_rgb_that_a_notebook_shows(self):
        picture = self.world.render(48, 32, camera=self.camera, quality="low")
        self.assertEqual((picture.shape, picture.dtype), ((32, 48, 3), numpy.uint8))
        red, green, _ = picture[24, 12].astype(int)
        self.assertGreater(red, green + 60)
        self.assertGreater(picture[4, 12, 2], picture[4, 12, 0])
        for part in (picture, picture[::2, 5:], picture[..., 0]):
            assert_array_equal(Image.open(io.BytesIO(part._repr_png_())), part)
        self.assertIsNone(picture[0, 0]._repr_png_())
        self.assertIsInstance(picture.mean(), float)

    def test_have_alpha_and_depth_on_request(self):
        picture = self.world.render(48, 32, camera=self.camera, quality="low", transparent=True)
        assert_array_equal(picture[8::16, 12::24, 3], [[0, 0], [255, 0]])
        depth = self.world.render_depth(48, 32, camera=self.camera)
        assert_allclose(depth[[8, 24], 12], [numpy.inf, 20], atol=0.01)

    def test_are_framed_by_the_camera_of_the_world(self):
        framed = self.world.render(48, 32, quality="low")
        assert_array_equal(framed, self.world.render(48, 32, quality="low", camera=self.world.camera(1.5)))


class Errors(WorldTest):
    def test_name_their_cause(self):
        ball = Sphere((1, 1, 1), 1)
        for kind, words, call in (
            (scree.FileError, "none.vox", lambda: scree.load(self.folder / "none.vox")),
            (ValueError, "null character", lambda: scree.load("dam\0")),
            (ValueError, "no material 'sandd'", lambda: self.world.pour(ball, "sandd")),
            (ValueError, "`material` must be from 0 to 255", lambda: self.world.pour(ball, 260)),
            (ValueError, "`ticks` must be from 0", lambda: self.world.step(-1)),
            (TypeError, "`ticks` must be an integer", lambda: self.world.step(1.5)),
            (ValueError, "`width`", lambda: self.world.render(2**32 + 8, 8)),
            (ValueError, "`center` must be 3 numbers", lambda: self.world.explode((1, 2))),
            (ValueError, "`method` must be one of", lambda: self.world.mesh("fine")),
            (ValueError, "a model must be", lambda: self.world.stamp(numpy.full((2, 2, 2), 257))),
            (ValueError, ".scree", lambda: self.world.save(self.folder / "world.vox")),
            (TypeError, "copied", lambda: copy.copy(self.world)),
        ):
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                call()

    def test_closing_a_device_closes_its_worlds_but_leaves_their_arrays(self):
        with scree.Device() as device:
            world = scree.create((8, 8, 8), device=device)
            world.place(world.bounds, "stone")
            cells = world.cells()
        self.assertRaises(scree.InvalidIdError, world.step)
        self.assertEqual(cells.sum(), 512)
        world.close()

    def test_a_dropped_world_is_freed(self):
        world = scree.create((8, 8, 8))
        handle = world._id
        del world
        gc.collect()
        self.assertRaises(scree.InvalidIdError, scree.Materials, handle)
