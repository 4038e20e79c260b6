extends Node3D
## Keeps a StaticBody3D for each tile of cells that is near one of Godot's characters or rigid bodies.

const Worker := preload("worker.gd")
const TILE_CELLS := 16
## How far the walls go on above the world.
const WALL_CELLS := 1024
## Tiles are read this many seconds of travel ahead of a body, since they take a few frames to arrive.
const LOOKAHEAD := 0.5


class Tile:
	var faces := PackedVector3Array()  # In cells, from the tile's corner.
	var body: StaticBody3D  # Null if there are no faces.
	var stale := false


var _worker: Worker
var _tiles: Dictionary[Vector3i, Tile] = {}
var _bodies: Dictionary[PhysicsBody3D, bool] = {}  # A set.
var _held: Dictionary[PhysicsBody3D, ProcessMode] = {}  # With the mode that each one had.
# If the last refresh had nothing to read, the set of its boxes, which hold all tiles. Otherwise empty.
var _up_to_date: Dictionary[AABB, bool] = {}


func _init(worker: Worker) -> void:
	_worker = worker


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)
	for node in get_tree().root.find_children("", "PhysicsBody3D", true, false):
		_on_node_added(node)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().node_removed.disconnect(_on_node_removed)
	for body: PhysicsBody3D in _bodies.keys():
		_on_node_removed(body)


## Disables the bodies that could fall through [param world] in the next [param seconds], because it is still
## [param loading] or their tiles have not arrived, and enables the others again.
func hold_bodies(world: ScreeWorld, loading: bool, seconds: float) -> void:
	var limit := _limit_of(world)
	for body in _bodies:
		var collides := body.collision_mask & world.collision_layer != 0
		if world.hold_bodies and collides and (loading or _lacks_tiles(_range_of(world, body, seconds).intersection(limit))):
			_hold(body)
		else:
			_release(body)


## Has every tile read again, as when the world's sides have moved.
func invalidate() -> void:
	_up_to_date = {}
	for tile: Tile in _tiles.values():
		tile.stale = true


func clear() -> void:
	_up_to_date = {}
	for place: Vector3i in _tiles.keys():
		_remove_tile(place)


## Brings the tiles up to date with the edits and ticks of [param world] so far.
func refresh(world: ScreeWorld) -> void:
	var regions: Variant = await _worker.run(&"take_changed_regions", [], true)
	if regions == null or not is_inside_tree():
		return
	var ranges := _find_ranges(world)
	if not _mark_stale(regions) and ranges == _up_to_date:
		return
	var wanted: Dictionary[Vector3i, bool] = {}
	var reads: Array[AABB] = []
	var requested: Dictionary[Vector3i, bool] = {}
	for box in ranges:
		var read := AABB()
		for place in _places_in(box):
			wanted[place] = true
			if not requested.has(place) and (not _tiles.has(place) or _tiles[place].stale):
				requested[place] = true
				read = read.merge(AABB(place, Vector3.ONE)) if read.has_volume() else AABB(place, Vector3.ONE)
		if read.has_volume():
			reads.push_back(read)
	for place: Vector3i in _tiles.keys():
		if not wanted.has(place):
			_remove_tile(place)
	_up_to_date = {}
	if reads.is_empty():
		_up_to_date = ranges
		return
	# Jobs finish in order, so it is enough to wait for the last.
	for read: AABB in reads.slice(0, -1):
		_read(world, read)
	await _read(world, reads[-1])


func _read(world: ScreeWorld, box: AABB) -> void:
	var arguments := [Vector3i(box.position), Vector3i(box.end) - Vector3i.ONE, world.walls]
	var faces: Variant = await _worker.run(&"read_colliders", arguments, true)
	if faces == null or not is_inside_tree():
		return
	_up_to_date = {}
	var changed := false
	for place in _places_in(box):
		changed = _set_tile(world, place, faces.get(place, PackedVector3Array())) or changed
	if not changed:
		return
	# Godot does not wake a body when the ground under it changes.
	for body in _bodies:
		if body is RigidBody3D and body.sleeping and _range_of(world, body, 0.0, world.collision_margin).intersects(box):
			body.sleeping = false


# Returns whether a tile that was there before has changed.
func _set_tile(world: ScreeWorld, place: Vector3i, faces: PackedVector3Array) -> bool:
	var existed := _tiles.has(place)
	if existed and _tiles[place].faces == faces:
		_tiles[place].stale = false
		return false
	if existed:
		_remove_tile(place)
	var tile := Tile.new()
	_tiles[place] = tile
	tile.faces = faces
	if not faces.is_empty():
		var shape := ConcavePolygonShape3D.new()
		shape.set_faces(Transform3D.IDENTITY.scaled(Vector3.ONE * world.cell_size) * faces)
		tile.body = StaticBody3D.new()
		tile.body.shape_owner_add_shape(tile.body.create_shape_owner(tile.body), shape)
		tile.body.position = Vector3(place) * TILE_CELLS * world.cell_size
		tile.body.collision_layer = world.collision_layer
		tile.body.collision_mask = 0
		add_child(tile.body)
	return existed


func _remove_tile(place: Vector3i) -> void:
	if _tiles[place].body != null:
		_tiles[place].body.collision_layer = 0
		_tiles[place].body.queue_free()
	_tiles.erase(place)


# Returns whether it marked any. A tile's faces also depend on the cells next to it.
func _mark_stale(regions: Array) -> bool:
	var marked := false
	for region: Dictionary in regions:
		var box := AABB(Vector3(region.min) / TILE_CELLS, Vector3(region.max - region.min) / TILE_CELLS).grow(1)
		if not _up_to_date.is_empty() and not _up_to_date.keys().any(box.intersects):
			continue
		for place in _tiles:
			if box.has_point(Vector3(place) + Vector3.ONE / 2):
				_tiles[place].stale = true
				marked = true
	return marked


func _lacks_tiles(box: AABB) -> bool:
	return _places_in(box).any(func(place: Vector3i) -> bool: return not _tiles.has(place))


# The tiles that can have faces.
static func _limit_of(world: ScreeWorld) -> AABB:
	var bounds := world.get_cell_bounds()
	if not bounds.has_volume():
		return AABB()
	if world.walls:
		bounds.size.y += WALL_CELLS
	return _tiles_touching(bounds.grow(1))


func _find_ranges(world: ScreeWorld) -> Dictionary[AABB, bool]:
	var limit := _limit_of(world)
	var ranges: Dictionary[AABB, bool] = {}
	for body in _bodies:
		if body.collision_mask & world.collision_layer != 0:
			var box := _range_of(world, body, LOOKAHEAD, world.collision_margin).intersection(limit)
			if box.has_volume():
				ranges[box] = true
	return ranges


# The tiles within a margin of where a body goes in the next seconds.
static func _range_of(world: ScreeWorld, body: PhysicsBody3D, seconds: float, margin := 0.0) -> AABB:
	var box := AABB(body.global_position, Vector3.ZERO)
	for id in body.get_shape_owners():
		var global_from_shape := body.global_transform * body.shape_owner_get_transform(id)
		for index in body.shape_owner_get_shape_count(id):
			box = box.merge(global_from_shape * body.shape_owner_get_shape(id, index).get_debug_mesh().get_aabb())
	var velocity: Vector3 = body.linear_velocity if body is RigidBody3D else body.velocity
	box = box.merge(AABB(box.position + velocity * seconds, box.size)).grow(margin)
	return _tiles_touching(world.get_cell_transform().affine_inverse() * box)


static func _tiles_touching(cells: AABB) -> AABB:
	var first := (cells.position / TILE_CELLS).floor()
	return AABB(first, (cells.end / TILE_CELLS).ceil() - first)


static func _places_in(box: AABB) -> Array[Vector3i]:
	var places: Array[Vector3i] = []
	for z in range(box.position.z, box.end.z):
		for y in range(box.position.y, box.end.y):
			for x in range(box.position.x, box.end.x):
				places.push_back(Vector3i(x, y, z))
	return places


func _on_node_added(node: Node) -> void:
	if not (node is CharacterBody3D or node is RigidBody3D) or not node.is_inside_tree():
		return
	if (node as Node3D).get_world_3d() == get_world_3d():
		_bodies[node as PhysicsBody3D] = true


func _on_node_removed(node: Node) -> void:
	var body := node as PhysicsBody3D
	if body != null and _bodies.erase(body) and _held.has(body):
		# Godot crashes if the mode is set while the node is leaving the tree.
		body.set_deferred(&"process_mode", _held[body])
		_held.erase(body)


func _hold(body: PhysicsBody3D) -> void:
	# A body that carries the world must go on, or the world would never finish loading.
	if body.process_mode != PROCESS_MODE_DISABLED and not body.is_ancestor_of(self):
		_held[body] = body.process_mode
		body.process_mode = PROCESS_MODE_DISABLED


func _release(body: PhysicsBody3D) -> void:
	if _held.has(body):
		body.process_mode = _held[body]
		_held.erase(body)
