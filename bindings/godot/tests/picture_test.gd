extends "suite.gd"
## Scree's picture among Godot's meshes. Points are in cells. The green wall is from (14, 16, 20) to (46, 32, 24).

var _world: ScreeWorld
var _camera: Camera3D


func test_cells_and_meshes_hide_each_other() -> void:
	await _set_up()
	await _check_picture("perspective")
	_camera.set_orthogonal(12, 0.1, 100)
	await _world.sync()
	await _check_picture("orthographic")


func test_a_smaller_picture_with_its_own_sky() -> void:
	await _set_up()
	_world.render_scale = 0.5
	_world.draw_sky = true
	await _world.sync()
	var image := await screenshot("sky")
	check_equal(_color_at(image, Vector3(38, 30, 24)), "green", "the wall in front of a mesh")
	check_equal(_color_at(image, Vector3(38, 34, 23.5)), "blue", "the mesh in front of the sky")
	check(image.get_pixel(20, 20).g > 0.3, "the sky covers Godot's background")


func test_an_old_picture_follows_the_camera() -> void:
	await _set_up()
	# No new picture arrives from here on.
	_world.process_mode = PROCESS_MODE_DISABLED
	_aim(Vector3(38, 31, 62), Vector3(28, 24, 24))
	await _check_picture("reprojected")


func test_a_mesh_casts_a_shadow_on_cells() -> void:
	await _set_up()
	var light := DirectionalLight3D.new()
	add_child(light)
	light.basis = _world.basis * Basis(Vector3.UP, PI / 4)
	_world.sun = light
	_add_plate(Vector3(38, 24, 32), Color.RED)
	await _world.sync()
	var pixel := _camera.unproject_position(_world.get_cell_transform() * Vector3(30, 24, 24))
	var lit := (await screenshot("unshadowed")).get_pixelv(pixel)
	light.shadow_enabled = true
	check_near((await screenshot("shadowed")).get_pixelv(pixel).g / lit.g, 0.66, 0.1, "the share of green that is left")


func _set_up() -> void:
	_world = add_world()
	_world.cell_size = 0.25
	_world.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(5, -3, 2))
	_camera = Camera3D.new()
	_camera.fov = 45
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color.MAGENTA
	add_child(_camera)
	_aim(Vector3(30, 28, 68), Vector3(30, 24, 24))
	# One plate is half a cell in front of the wall's face. The other is half a cell behind it, and sticks out on top.
	_add_plate(Vector3(22, 24, 24.5), Color.RED)
	_add_plate(Vector3(38, 32, 23.5), Color.BLUE)
	await _world.load_world(YARD)


func _check_picture(file_name: String) -> void:
	var image := await screenshot(file_name)
	var expected: Dictionary[String, Array] = {
		"a mesh in front of the wall": [Vector3(22, 24, 24.5), "red"],
		"the wall in front of a mesh": [Vector3(38, 30, 24), "green"],
		"that mesh above the wall": [Vector3(38, 34, 23.5), "blue"],
		"just inside the wall's left edge": [Vector3(14.7, 30, 24), "green"],
		"just outside it": [Vector3(13.3, 30, 24), "magenta"],
		"just inside the wall's right edge": [Vector3(45.3, 30, 24), "green"],
		"just outside that": [Vector3(46.7, 30, 24), "magenta"],
	}
	for what in expected:
		check_equal(_color_at(image, expected[what][0]), expected[what][1], "%s, %s" % [file_name, what])


func _aim(from: Vector3, at: Vector3) -> void:
	_camera.look_at_from_position(_world.get_cell_transform() * from, _world.get_cell_transform() * at)


func _add_plate(center: Vector3, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	var plate := MeshInstance3D.new()
	plate.mesh = QuadMesh.new()
	plate.material_override = material
	plate.transform = _world.get_cell_transform() * Transform3D(Basis.from_scale(Vector3.ONE * 8), center)
	add_child(plate)


func _color_at(image: Image, point: Vector3) -> String:
	var color := image.get_pixelv(_camera.unproject_position(_world.get_cell_transform() * point))
	var names := {0: "red", 2: "green", 4: "blue", 5: "magenta"}
	return names.get(roundi(color.h * 6) % 6, color.to_html()) if color.s > 0.5 else color.to_html()
