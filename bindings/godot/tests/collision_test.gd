extends "suite.gd"
## Godot's bodies on Scree's cells. The yard's slab is 7.5 wide, and its top is at y = 2.


func test_a_body_rests_on_cells_and_falls_after_a_dig() -> void:
	var world := add_world()
	world.position = Vector3(-3, 1, 0)
	var crate := _add_crate(Vector3(2, 3.6, 5))
	await world.load_world(YARD)
	check_near(crate.position.y, 3.6, 0.01, "it is held during the load")
	await check_soon(func() -> bool: return crate.sleeping, "it comes to rest")
	check_near(crate.position.y, 3.25, 0.03, "on the slab")
	world.fill_box(AABB(Vector3(1, 2, 4), Vector3(2, 1, 2)), "air")
	await check_soon(func() -> bool: return crate.position.y < 3 and crate.sleeping, "it wakes, and rests again")
	check_near(crate.position.y, 2.25, 0.03, "in the pit")


func test_a_body_waits_for_colliders_that_are_late() -> void:
	var world := add_world()
	await world.load_world(YARD)
	world.pour(Vector3(2, 4, 2), 1, "water")
	world.step(200)  # The worker is busy, so no collider comes for a while.
	var crate := _add_crate(Vector3(6, 2.5, 6))
	crate.linear_velocity = Vector3(0, -3, 0)
	await physics_frames(40)
	await world.sync()
	await physics_frames(60)
	check_near(crate.position.y, 2.25, 0.03, "it has not fallen through")


func test_a_held_body_can_leave_the_tree() -> void:
	var world := add_world()
	var crate := _add_crate(Vector3(5, 3, 5))
	crate.process_mode = PROCESS_MODE_ALWAYS
	world.load_world(YARD)
	await check_soon(func() -> bool: return not crate.can_process(), "it is held")
	remove_child(crate)
	await world.loaded
	check_equal(crate.process_mode, PROCESS_MODE_ALWAYS, "its own process mode is back")
	crate.free()


func test_sand_that_settles_carries_a_body() -> void:
	var world := add_world()
	var crate := _add_crate(Vector3(5, 2.8, 5))
	crate.freeze = true
	await world.load_world(YARD)
	world.fill_box(AABB(Vector3(4, 1, 4), Vector3(2, 1, 2)), "air")
	await world.sync()
	world.fill_box(AABB(Vector3(4, 1.5, 4), Vector3(2, 0.5, 2)), "sand")
	await world.sync()
	await world.step(60)
	await world.sync()
	crate.freeze = false
	await physics_frames(90)
	check_near(crate.position.y, 1.75, 0.1, "on the sand")


func test_smooth_terrain_carries_a_body() -> void:
	var world := add_world()
	world.overrides = ["add.0.smooth=true"]
	var crate := _add_crate(Vector3(5, 2.6, 5))
	await world.load_world(YARD)
	await physics_frames(90)
	check_near(crate.position.y, 2.25, 0.07, "on the smooth slab")


func test_an_endless_world_follows_the_camera() -> void:
	var world := add_world()
	world.visible = false
	var crate := _add_crate(Vector3(0, 2.6, 0))
	crate.add_child(Camera3D.new())
	await world.load_world("res://tests/plain.toml")
	crate.position = Vector3(100, 2.6, 0)
	world.tick_rate = 60
	crate.freeze = true
	await check_soon(func() -> bool: return world.get_cell_bounds().has_point(Vector3(800, 0, 0)), "the window moves")
	crate.freeze = false
	await world.sync()
	await physics_frames(90)
	check_near(crate.position.y, 2.25, 0.15, "a body rests on the new land")


func test_the_sides_are_open_unless_there_are_walls() -> void:
	var world := add_world()
	var character := CharacterBody3D.new()
	_add_with_box(character, Vector3(7, 3, 5))
	await world.load_world(YARD)
	check_near(await _slide(world, character, Vector3(7, 3, 5), Vector3.RIGHT), 1, 0.01, "out of the world")
	check_near(await _slide(world, character, Vector3(8.25, 1, 5), Vector3.LEFT), 0.5, 0.02, "to the slab's high side")
	check_near(await _slide(world, character, Vector3(5, 1, -0.75), Vector3.BACK), 0.5, 0.02, "to its low side")
	check_near(await _slide(world, character, Vector3(5, -0.75, 5), Vector3.UP), 0.5, 0.02, "to its underside")
	check_near(await _slide(world, character, Vector3(5, 3, -0.75), Vector3.BACK), 1, 0.01, "in, above the slab")
	world.walls = true
	check_near(await _slide(world, character, Vector3(7, 3, 5), Vector3.RIGHT), 0.25, 0.02, "to a wall")


# Returns how far the body gets.
func _slide(world: ScreeWorld, body: CharacterBody3D, from: Vector3, motion: Vector3) -> float:
	body.position = from
	await world.sync()
	await physics_frames(2)
	body.move_and_collide(motion)
	return body.position.distance_to(from)


func _add_crate(at: Vector3) -> RigidBody3D:
	var crate := RigidBody3D.new()
	_add_with_box(crate, at)
	return crate


func _add_with_box(body: PhysicsBody3D, at: Vector3) -> void:
	var collision := CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = Vector3.ONE * 0.5
	body.add_child(collision)
	body.position = at
	add_child(body)
