extends Node3D
## Digs, pours and blasts where this node points.

const MATERIALS: Dictionary[Key, String] = {KEY_1: "sand", KEY_2: "water", KEY_3: "lava"}
const REACH := 20.0
const PAUSE_SECONDS := 0.1

@export var world: ScreeWorld

var _material := "sand"
var _busy := false


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or not world.is_loaded():
		return
	_material = MATERIALS.get(event.physical_keycode, _material)
	if event.physical_keycode == KEY_B:
		var hit := await _aim()
		if hit:
			world.explode(hit.position, 1.5)


func _process(_delta: float) -> void:
	var digs := Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	if _busy or not world.is_loaded() or not (digs or Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT)):
		return
	# One stroke at a time, so that a slow device does not build up a queue.
	_busy = true
	var hit := await _aim()
	if hit and digs:
		await world.dig(hit.position, 0.5)
	elif hit:
		await world.pour(hit.position + Vector3.UP, 0.4, _material)
	await get_tree().create_timer(PAUSE_SECONDS).timeout
	_busy = false


func _aim() -> Dictionary:
	return await world.cast_ray(global_position, -global_basis.z, REACH, ["water", "smoke", "steam", "fire"])
