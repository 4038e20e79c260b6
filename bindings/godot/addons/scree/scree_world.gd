class_name ScreeWorld
extends Node3D
## A world of Scree's cells, which ticks, is drawn among Godot's meshes, and stops Godot's bodies.
##
## Points, directions and lengths are global, in Godot's units. Calls take effect in their order, on another thread:
## [code]await[/code] one to get its result. One that fails pushes an error, emits [signal failed], and gives an empty
## result.

## The world is loaded, and its colliders and first picture are in place.
signal loaded
signal failed(message: String)
## Cells of one material have turned into another, as lava into stone.
signal reacted(before: String, after: String, count: int, position: Vector3)
## A piece has broken off, and is now one of Scree's own bodies. Its mass is in kg.
signal piece_broke_off(body: int, position: Vector3, mass: float)
## One of Scree's bodies has taken a blow. For one of Scree's characters, [param body] is 0.
signal body_hit(body: int, position: Vector3, normal: Vector3, impulse: float)
## One of Scree's bodies has fallen into a liquid. For one of Scree's characters, [param body] is 0.
signal splashed(body: int, position: Vector3, speed: float)

enum Quality { LOW = 1, MEDIUM = 2, HIGH = 3 }

const Colliders := preload("colliders.gd")
const Files := preload("files.gd")
const Picture := preload("picture.gd")
const Worker := preload("worker.gd")
## A device that cannot keep up runs at most this many ticks between pictures, and the world slows down.
const MAX_TICKS_AT_ONCE := 8

## What to load when the node is ready: a built-in scene's name, or the path of a scene file, a save or a .vox.
@export var scene := ""
## Changes to the scene's keys, each as KEY=VALUE. They apply at the next load.
@export var overrides := PackedStringArray()
## Gives a bare model a margin and a floor, at the next load.
@export var room_to_play := false
## The width of a cell, in the node's space.
@export_range(0.001, 10.0, 0.001, "or_greater", "suffix:m") var cell_size := 0.125:
	set(value):
		cell_size = maxf(value, 0.001)
		_picture.place(cell_size)
		_colliders.clear()
## Ticks a second. 60 is real time, and 0 pauses the world.
@export_range(0.0, 240.0) var tick_rate := 60.0

@export_group("Picture")
@export var quality := Quality.MEDIUM
## The share of the viewport's width and height at which Scree draws.
@export_range(0.1, 1.0) var render_scale := 1.0
## The share that is drawn beyond each edge of the screen, for a camera that turns.
@export_range(0.0, 0.5) var overscan := 0.05
## Draws Scree's sky, and its floor or sea, in place of Godot's background.
@export var draw_sky := false
## Scree's sun shines the same way as this light. Without it, the scene's own sun is used.
@export var sun: DirectionalLight3D

@export_group("Collision")
## Bodies whose mask has one of these layers collide with the cells.
@export_flags_3d_physics var collision_layer := 1:
	set(value):
		collision_layer = value
		_colliders.clear()
## How far around each body the cells have colliders.
@export_range(0.0, 16.0, 0.1, "suffix:m") var collision_margin := 1.0
## Makes the world's sides and floor stop Godot's bodies. They always stop Scree's matter.
@export var walls := false:
	set(value):
		walls = value
		_colliders.invalidate()
## Disables a character or rigid body during a load, and whenever it outruns its colliders, so that it cannot fall through.
@export var hold_bodies := true

var _worker := Worker.new()
var _picture := Picture.new(_worker)
var _colliders := Colliders.new(_worker)
var _has_world := false
var _loading := false
var _load_count := 0
var _bounds := AABB()
var _tick := 0
var _ticks_due := 0.0
var _running: Dictionary[Callable, bool] = {}  # The set of recurring tasks that are under way.


func _init() -> void:
	add_child(_picture, false, INTERNAL_MODE_BACK)
	add_child(_colliders, false, INTERNAL_MODE_BACK)
	_worker.failed.connect(_report)


# Unlike _ready and _process, a notification still arrives if a script that extends this one defines its own.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			# Unlike processing, this signal goes on in a paused tree, so that a pause menu can await a save.
			get_tree().process_frame.connect(_worker.deliver)
		NOTIFICATION_EXIT_TREE:
			get_tree().process_frame.disconnect(_worker.deliver)
		NOTIFICATION_READY:
			set_process(true)
			set_physics_process(true)
			if _load_count == 0 and not scene.is_empty():
				load_world(scene)
		NOTIFICATION_PROCESS:
			_advance(get_process_delta_time())
		NOTIFICATION_PHYSICS_PROCESS:
			_colliders.hold_bodies(self, _loading, 2.0 * get_physics_process_delta_time())
		NOTIFICATION_PREDELETE:
			_load_count += 1  # Cancels a load.
			_worker.stop()


## Replaces the world with a built-in scene, a scene file, a save or a model. If that fails, the old world stays.
func load_world(input: String) -> bool:
	_load_count += 1
	var this_load := _load_count
	_loading = true
	var arguments := [Files.to_system_path(input), "\n".join(overrides), room_to_play]
	var succeeded: bool = await _worker.run(&"load", arguments) != null
	if succeeded:
		scene = input
		_has_world = true
	if this_load != _load_count:  # A later load has taken over.
		return false
	_picture.visible = false
	_colliders.clear()
	_bounds = AABB()
	_ticks_due = 0.0
	if _has_world:
		await sync()
		if this_load != _load_count:
			return false
	_loading = false
	if succeeded:
		loaded.emit()
	return succeeded


## Writes a save, which [method load_world] resumes exactly. Its name must end in .scree.
func save_world(path: String) -> bool:
	if path.get_extension().to_lower() != "scree":
		_report(path + ": the name of a save must end in .scree")
		return false
	return await _worker.run(&"save", [ProjectSettings.globalize_path(path)]) != null


func is_loaded() -> bool:
	return _has_world and not _loading


## The number of ticks that have finished.
func get_tick() -> int:
	return _tick


## The box of the world's cells, in cells. For an endless world, that of the live ones.
func get_cell_bounds() -> AABB:
	return _bounds


## Takes a point in cells to global space.
func get_cell_transform() -> Transform3D:
	return (global_transform if is_inside_tree() else transform).scaled_local(Vector3.ONE * cell_size)


## Runs ticks besides those of [member tick_rate], and emits their events.
func step(ticks := 1) -> void:
	await _step(ticks, false)


## Waits until the colliders and the picture show all earlier calls, and the bodies and camera as they are now.
func sync() -> void:
	await _update()
	await _colliders.refresh(self)
	await _picture.refresh(self)


## Fills a sphere with a material, in its own color unless one is given. Only the materials in [param replace] change,
## or all if it is empty. Gives [code]{removed, placed}[/code], each a number of cells by material.
func fill_sphere(center: Vector3, radius: float, material: String, replace := PackedStringArray(),
		color := Color.TRANSPARENT) -> Dictionary:
	var shape := [_to_cells(center), radius / _cell_width()]
	return await _ask(&"edit_sphere", shape + [material, _to_rgb(color), "\n".join(replace)])


## Like [method fill_sphere]. If the node is turned, it fills the box of cells that encloses [param box].
func fill_box(box: AABB, material: String, replace := PackedStringArray(), color := Color.TRANSPARENT) -> Dictionary:
	var cells := get_cell_transform().affine_inverse() * box.abs()
	if not cells.is_finite():
		_report("a box must be finite")
		return {}
	var shape := [Vector3i(cells.position.round().clampf(-1e9, 1e9)), Vector3i(cells.end.round().clampf(-1e9, 1e9))]
	return await _ask(&"edit_box", shape + [material, _to_rgb(color), "\n".join(replace)])


## Empties a sphere. Gives what [method fill_sphere] does.
func dig(center: Vector3, radius: float) -> Dictionary:
	return await fill_sphere(center, radius, "air")


## Fills the air in a sphere. Gives what [method fill_sphere] does.
func pour(center: Vector3, radius: float, material: String) -> Dictionary:
	return await fill_sphere(center, radius, material, ["air"])


## Blows a crater, throws debris and lights what burns. Gives what [method fill_sphere] does.
func explode(center: Vector3, radius: float) -> Dictionary:
	return await _ask(&"explode", [_to_cells(center), radius / _cell_width()])


## Finds the first cell along a ray whose material is not in [param ignore]. Gives
## [code]{position, normal, distance, cell, material, body}[/code], or an empty dictionary for a miss.
func cast_ray(origin: Vector3, direction: Vector3, max_distance := INF, ignore := PackedStringArray()) -> Dictionary:
	var to_global_basis := get_cell_transform().basis
	var width := _cell_width()
	var ray := [_to_cells(origin), to_global_basis.inverse() * direction, max_distance / width]
	var hit := await _ask(&"cast_ray", ray + ["\n".join(ignore)])
	if not hit.is_empty():
		hit.distance *= width
		hit.position = origin + direction.normalized() * hit.distance
		hit.normal = (to_global_basis * Vector3(hit.normal)).normalized()
	return hit


## Gives the number of cells of each material, without those of Scree's bodies.
func count_cells() -> Dictionary:
	return await _ask(&"count_cells", [])


func _advance(delta: float) -> void:
	if not is_loaded() or not is_inside_tree():
		return
	_ticks_due = clampf(_ticks_due + delta * tick_rate, 0.0, MAX_TICKS_AT_ONCE)
	for task: Callable in [_update, _step_due_ticks, _refresh_colliders, _refresh_picture]:
		_start_unless_running(task)


func _start_unless_running(task: Callable) -> void:
	if not _running.has(task):
		_running[task] = true
		await task.call()
		_running.erase(task)


func _refresh_colliders() -> void:
	await _colliders.refresh(self)


func _refresh_picture() -> void:
	await _picture.refresh(self)


func _update() -> void:
	var camera := get_viewport().get_camera_3d() if is_inside_tree() else null
	var focus := _to_cells(camera.global_position) if camera != null else _bounds.get_center()
	var state: Variant = await _worker.run(&"update", [focus], true)
	if state == null:
		return
	_tick = state.tick
	var bounds := AABB(state.min, state.max - state.min)
	if bounds != _bounds:
		_bounds = bounds
		_colliders.invalidate()
	for warning: String in state.warnings:
		push_warning("Scree: " + warning)


func _step_due_ticks() -> void:
	var ticks := int(_ticks_due)
	_ticks_due -= ticks
	if ticks > 0:
		await _step(ticks, true)


func _step(ticks: int, recurring: bool) -> void:
	# Scree collects only the kinds of events that something listens to.
	var wanted := [reacted, body_hit, piece_broke_off, splashed].map(func(kind: Signal) -> bool: return kind.has_connections())
	var events: Variant = await _worker.run(&"step", [ticks] + wanted, recurring)
	if events == null:
		return
	_tick = events.tick
	var from_cells := get_cell_transform()
	for event: Dictionary in events.reactions:
		reacted.emit(event.before, event.after, event.count, from_cells * event.position)
	for event: Dictionary in events.pieces:
		piece_broke_off.emit(event.body, from_cells * event.position, event.mass)
	for event: Dictionary in events.contacts:
		var normal: Vector3 = (from_cells.basis * event.normal).normalized()
		body_hit.emit(event.body, from_cells * event.position, normal, event.impulse * _cell_width())
	for event: Dictionary in events.splashes:
		splashed.emit(event.body, from_cells * event.position, event.speed * _cell_width())
	if events.overflowed:
		push_warning("Scree: a tick had too many events, and some are missing")


func _ask(method: StringName, arguments: Array) -> Dictionary:
	var result: Variant = await _worker.run(method, arguments)
	return result if result != null else {}


func _report(message: String) -> void:
	push_error("Scree: " + message)
	failed.emit(message)


func _to_cells(point: Vector3) -> Vector3:
	return get_cell_transform().affine_inverse() * point


func _cell_width() -> float:
	return get_cell_transform().basis.x.length()


static func _to_rgb(color: Color) -> int:
	return color.to_rgba32() >> 8 if color.a > 0.0 else -1
