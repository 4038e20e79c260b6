extends Node3D
## What the test suites share.

const YARD := "res://tests/yard.toml"
const PATIENCE_MS := 120_000

var failures := 0
var _errors: Array[String] = []


func check(passed: bool, what: String) -> void:
	print("  %s %s" % ["ok    " if passed else "FAILED", what])
	failures += int(not passed)


func check_equal(actual: Variant, expected: Variant, what: String) -> void:
	check(actual == expected, "%s: %s" % [what, actual] + ("" if actual == expected else ", not %s" % [expected]))


func check_near(actual: float, expected: float, tolerance: float, what: String) -> void:
	check(absf(actual - expected) <= tolerance, "%s: %.3f, for %.3f" % [what, actual, expected])


## Checks that exactly one error has been reported since the last such check, and that it has these words.
func check_error(words: String) -> void:
	check(_errors.size() == 1 and words in _errors[0], "an error with '%s': %s" % [words, _errors])
	_errors.clear()


func check_soon(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
	check(condition.call(), what)


func physics_frames(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


## A paused world with nothing loaded.
func add_world() -> ScreeWorld:
	var world := ScreeWorld.new()
	world.tick_rate = 0
	world.quality = ScreeWorld.Quality.LOW
	world.failed.connect(_errors.push_back)
	add_child(world)
	return world


## Waits for the next frame, and keeps it as screenshots/NAME.png in the project.
func screenshot(file_name: String) -> Image:
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var folder := ProjectSettings.globalize_path("res://screenshots")
	DirAccess.make_dir_recursive_absolute(folder)
	image.save_png(folder.path_join(file_name + ".png"))
	return image


func clean_up() -> void:
	if not _errors.is_empty():
		check(false, "unexpected errors: %s" % [_errors])
		_errors.clear()
	await get_tree().process_frame
	for child in get_children():
		child.free()
