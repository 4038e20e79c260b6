extends "suite.gd"
## Loading, edits, rays, ticks, signals and errors.


func test_edits_and_rays_follow_the_transform_and_cell_size() -> void:
	var world := add_world()
	world.cell_size = 0.25
	world.transform = Transform3D(Basis(Vector3.UP, PI / 2).scaled(Vector3.ONE * 2), Vector3(100, -8, 0))
	check(await world.load_world(YARD), "a scene file loads")
	check_equal(world.get_cell_bounds(), AABB(Vector3.ZERO, Vector3(60, 48, 60)), "bounds")
	# A cell is 0.5 wide, the slab's top is at y = 0, and the cells' x runs along -z.
	var hit := await world.cast_ray(Vector3(120.25, 5, -15.25), Vector3.DOWN * 3)
	check_equal([hit.cell, hit.material, hit.normal.round()], [Vector3i(30, 15, 40), "stone", Vector3.UP], "the hit")
	check_near(hit.position.y, 0, 0.001, "its height")
	check_near(hit.distance, 5, 0.001, "its distance")
	check_equal(await world.cast_ray(Vector3(120.25, 5, -15.25), Vector3.DOWN, 4.9), {}, "a short ray")
	check_equal((await world.cast_ray(Vector3(124, 5, -4), Vector3.DOWN)).material, "water", "into the basin")
	check_near((await world.cast_ray(Vector3(124, 5, -4), Vector3.DOWN, INF, ["water"])).position.y, -3, 0.001, "its bed")
	var report := await world.fill_box(AABB(Vector3(120, -1, -16), Vector3(2, 2, 2)), "wood")
	check_equal(report, {"removed": {"stone": 32}, "placed": {"wood": 64}}, "a box")
	check_equal((await world.dig(Vector3(121, 0, -15), 0.5)).removed, {"wood": 8}, "a dig")
	check((await world.explode(Vector3(105, 0, -25), 3)).removed.get("stone", 0) > 50, "a blast removes stone")


func test_sand_falls_at_the_tick_rate_and_a_save_keeps_it() -> void:
	var world := add_world()
	await world.load_world(YARD)
	var poured: int = (await world.pour(Vector3(5, 5, 5), 0.4, "sand")).placed.sand
	check((await world.cast_ray(Vector3(5, 5.9, 5), Vector3.DOWN)).position.y > 5, "sand hangs in a paused world")
	world.tick_rate = 20
	var start := Time.get_ticks_msec()
	await check_soon(func() -> bool: return world.get_tick() >= 40, "the world ticks")
	check(Time.get_ticks_msec() - start > 1800, "40 ticks at 20 a second take 2 s")
	world.tick_rate = 0
	await world.step(100)
	var hit := await world.cast_ray(Vector3(5, 5.9, 5), Vector3.DOWN)
	check(hit.material == "sand" and hit.position.y < 3, "it lies on the slab, up to %s" % hit.position.y)
	var tick := world.get_tick()
	check(await world.save_world("user://yard.scree") and await world.load_world("user://yard.scree"), "a save loads")
	check_equal([world.get_tick(), (await world.count_cells()).sand], [tick, poured], "its tick and sand")


func test_models_built_in_scenes_and_packed_files_load() -> void:
	var world := add_world()
	await world.load_world(_write("res://tests/post.vox", _post_vox()))
	check_equal([await world.count_cells(), world.get_cell_bounds().size], [{"stone": 3}, Vector3(1, 3, 1)], "a .vox")
	world.overrides = ["size=[32, 16, 32]"]
	await world.load_world("hills")
	check_equal(world.get_cell_bounds().size, Vector3(32, 16, 32), "a built-in scene, with an override")
	world.overrides = []

	var packer := PCKPacker.new()
	packer.pck_start("user://worlds.pck")
	packer.add_file("res://packed/yard.toml", YARD)
	packer.add_file("res://packed/parts/wall.toml", "res://tests/parts/wall.toml")
	packer.flush()
	ProjectSettings.load_resource_pack("user://worlds.pck")
	await world.load_world("res://packed/yard.toml")
	check_equal((await world.count_cells()).stone, 60 * 16 * 60 - 600 + 2048, "a scene and its part, from a pack")


func test_events_become_signals() -> void:
	var world := add_world()
	world.position.x = 10
	await world.load_world(YARD)
	var seen := {}
	world.reacted.connect(func(_before: String, after: String, _count: int, at: Vector3) -> void: seen[after] = at)
	world.piece_broke_off.connect(func(_body: int, at: Vector3, _mass: float) -> void: seen.piece = at)
	world.body_hit.connect(func(_body: int, at: Vector3, _normal: Vector3, _impulse: float) -> void: seen.hit = at)
	world.splashed.connect(func(_body: int, at: Vector3, _speed: float) -> void: seen.splash = at)
	# A block on a post over the basin, and then the post is taken away.
	var post := AABB(Vector3(11, 1.25, 6), Vector3(0.125, 2.75, 0.125))
	world.fill_box(post, "metal")
	world.fill_box(AABB(Vector3(10.75, 4, 5.75), Vector3.ONE * 0.625), "metal")
	world.fill_box(post, "air")
	await world.step(90)
	world.pour(Vector3(11.5, 2.2, 6.5), 0.2, "lava")
	await world.step(60)
	for kind: String in ["piece", "splash", "hit", "stone"]:
		var at: Vector3 = seen.get(kind, Vector3.INF)
		check(AABB(Vector3(10.4, 1, 5.4), Vector3(1.5, 4, 1.5)).has_point(at), "%s at the basin: %s" % [kind, at])


func test_mistakes_are_errors() -> void:
	var world := add_world()
	check_equal(await world.dig(Vector3.ZERO, 1), {}, "a dig with no world")
	check_error("no world is loaded")
	check(not await world.load_world("res://tests/missing.vox") and not world.is_loaded(), "a missing file")
	check_error("missing.vox")
	await world.load_world(_write("user://cut.vox", _post_vox().slice(0, 50)))
	check_error("cut.vox")
	await world.load_world(YARD)
	await world.pour(Vector3.ONE, 1, "snad")
	check_error("snad")
	await world.dig(Vector3(NAN, 0, 0), 1)
	check_error("finite")
	await world.cast_ray(Vector3.ONE, Vector3.ZERO)
	check_error("direction")
	await world.step(-1)
	check_error("negative")
	await world.save_world("user://no/such/folder.scree")
	check_error("folder.scree")
	check(not await world.save_world("user://slot.save"), "a save that could not be loaded")
	check_error("must end in .scree")
	check(not await world.load_world("res://tests/missing.vox") and world.is_loaded(), "a failed load keeps the world")
	check_error("missing.vox")
	check_equal((await world.count_cells()).water, 400, "the world's water after all that")


func test_a_paused_tree_can_save_and_does_not_tick() -> void:
	var world := add_world()
	await world.load_world(YARD)
	world.process_mode = Node.PROCESS_MODE_PAUSABLE
	get_tree().paused = true
	world.tick_rate = 60
	check(await world.save_world("user://paused.scree"), "the save returns")
	await world.sync()
	check_equal(world.get_tick(), 0, "the tick")
	get_tree().paused = false


func test_frames_go_on_during_work_and_a_busy_world_can_be_freed() -> void:
	var world := add_world()
	world.load_world("res://tests/parts/wall.toml")
	await world.load_world(YARD)
	check_equal(world.get_cell_bounds().size.x, 60.0, "the later of two loads wins")
	world.pour(Vector3(4, 4, 4), 1.5, "water")
	var frame := Engine.get_process_frames()
	await world.step(200)
	check(Engine.get_process_frames() - frame > 3, "%d frames during one call" % (Engine.get_process_frames() - frame))
	# Straight to the worker and marked as recurring, since Godot would report other abandoned calls as leaks.
	world._worker.run(&"step", [20, false, false, false, false], true)
	world._worker.run(&"save", [ProjectSettings.globalize_path("user://last.scree")], true)
	await get_tree().process_frame
	world.free()
	check(FileAccess.file_exists("user://last.scree"), "a queued save is finished")


# A MagicaVoxel file of three cells, one above the other.
static func _post_vox() -> PackedByteArray:
	var bytes := PackedByteArray()
	var chunks := {"VOX ": [150], "MAIN": [0, 52], "SIZE": [12, 0, 1, 1, 3], "XYZI": [16, 0, 3, 0x1000000, 0x1010000, 0x1020000]}
	for id: String in chunks:
		bytes += id.to_ascii_buffer() + PackedInt32Array(chunks[id]).to_byte_array()
	return bytes


static func _write(path: String, bytes: PackedByteArray) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path
