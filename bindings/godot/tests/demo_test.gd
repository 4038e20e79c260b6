extends "suite.gd"
## Plays the demo with its own keys and buttons.


func test_the_demo_walks_digs_and_pours() -> void:
	var demo: Node3D = load("res://main.tscn").instantiate()
	add_child(demo)
	var world: ScreeWorld = demo.get_node("World")
	var player: CharacterBody3D = demo.get_node("Player")
	var camera: Camera3D = player.get_node("Camera")
	await world.loaded
	await check_soon(player.is_on_floor, "the player lands")
	_press_key(KEY_W, true)
	await check_soon(func() -> bool: return player.position.z < 5.3, "and walks")
	_press_key(KEY_W, false)
	await check_soon(player.is_on_floor, "on the ground")

	var before := await world.count_cells()
	camera.look_at(Vector3(-0.6, 0, 2))
	await _hold_button(MOUSE_BUTTON_LEFT, world, func(now: Dictionary) -> bool: return now.soil < before.soil)
	check((await world.count_cells()).soil < before.soil, "the left button digs")
	camera.look_at(Vector3(0.3, 0, 0.5))
	await _hold_button(MOUSE_BUTTON_RIGHT, world, func(now: Dictionary) -> bool: return now.get("sand", 0) > 400)
	check((await world.count_cells()).get("sand", 0) > 400, "the right button pours")

	camera.rotation = Vector3(-0.1, 0, 0)
	await world.step(30)
	await world.sync()
	check_near(demo.get_node("Crate").position.y, 0.4, 0.3, "the crate is on the ground")
	await screenshot("demo")


func _press_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)


# Holds a button until the counts of cells meet a condition, or for too long.
func _hold_button(button: MouseButton, world: ScreeWorld, enough: Callable) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = true
	Input.parse_input_event(event.duplicate())
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not enough.call(await world.count_cells()) and Time.get_ticks_msec() < deadline:
		pass
	event.pressed = false
	Input.parse_input_event(event)
