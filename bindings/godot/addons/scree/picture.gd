extends MeshInstance3D
## Asks Scree for pictures from the viewport's camera, and shows the last one on a triangle that covers the screen.

const Worker := preload("worker.gd")

var _worker: Worker
var _material := ShaderMaterial.new()
var _colors := ImageTexture.new()
var _depths := ImageTexture.new()
var _cells_from_picture := Transform3D()


func _init(worker: Worker) -> void:
	_worker = worker
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3(-1, -1, 0), Vector3(3, -1, 0), Vector3(-1, 3, 0)])
	var triangle := ArrayMesh.new()
	triangle.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh = triangle
	_material.shader = preload("picture.gdshader")
	# The first of all that is transparent, so that the rest is tested against its depth.
	_material.render_priority = Material.RENDER_PRIORITY_MIN
	_material.set_shader_parameter(&"colors", _colors)
	_material.set_shader_parameter(&"depths", _depths)
	material_override = _material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	gi_mode = GI_MODE_DISABLED
	ignore_occlusion_culling = true
	custom_aabb = AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)
	visible = false


## Draws a picture of [param world] and shows it, unless nothing would be seen.
func refresh(world: ScreeWorld) -> void:
	if not world.is_visible_in_tree() or DisplayServer.get_name() == "headless":
		return
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	var cells_from_global := world.get_cell_transform().affine_inverse()
	var pose := (cells_from_global * camera.get_camera_transform()).orthonormalized()
	var projection := camera.get_camera_projection()
	var orthographic := projection.is_orthogonal()
	var half_height := 1.0 / projection.y.y
	if orthographic:
		half_height *= cells_from_global.basis.y.length()

	# The border is of whole pixels, so that those of a camera at rest are the screen's.
	var inner := Vector2i((_viewport_size() * world.render_scale).round()).maxi(1)
	var size := inner + 2 * Vector2i(inner * world.overscan)
	var half_extent := Vector2(size) * half_height / inner.y
	var extent := 2.0 * half_extent.y if orthographic else rad_to_deg(2.0 * atan(half_extent.y))
	var sun := cells_from_global.basis * world.sun.global_basis.z if is_instance_valid(world.sun) else Vector3.ZERO
	var arguments := [size.x, size.y, pose.origin, -pose.basis.z, pose.basis.y, extent, orthographic]
	var picture: Variant = await _worker.run(&"draw", arguments + [world.quality, world.draw_sky, sun], true)
	if picture == null:
		return

	_upload(_colors, Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, picture.colors))
	_upload(_depths, Image.create_from_data(size.x, size.y, false, Image.FORMAT_RF, picture.depths))
	_material.set_shader_parameter(&"depth_range", Vector2(picture.nearest, picture.farthest))
	_material.set_shader_parameter(&"half_extent", half_extent)
	_material.set_shader_parameter(&"orthographic", orthographic)
	_material.set_shader_parameter(&"has_sky", world.draw_sky)
	_cells_from_picture = pose
	place(world.cell_size)
	visible = true


## Tells the shader where the picture's camera was, in the node's space.
func place(cell_size: float) -> void:
	var local_from_picture := _cells_from_picture.scaled(Vector3.ONE * cell_size)
	_material.set_shader_parameter(&"picture_from_local", Projection(local_from_picture.affine_inverse()))


# In pixels, which the visible rectangle is not if the project stretches its canvas.
func _viewport_size() -> Vector2:
	var viewport := get_viewport()
	if viewport is SubViewport:
		return (viewport as SubViewport).size
	var size := viewport.get_visible_rect().size
	if (viewport as Window).content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT:
		return size
	return size * viewport.get_final_transform().get_scale()


static func _upload(texture: ImageTexture, image: Image) -> void:
	if Vector2i(texture.get_size()) == image.get_size():
		texture.update(image)
	else:
		texture.set_image(image)
