extends SceneTree
## Runs the suites that are named after `--`, and exits with 1 if a check fails. scripts/check_godot.sh starts it.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var failures := 0
	await process_frame
	for suite_name in OS.get_cmdline_user_args():
		var suite: Suite = load("res://tests/%s_test.gd" % suite_name).new()
		root.add_child(suite)
		for method in suite.get_method_list():
			if method.name.begins_with("test_"):
				print("%s.%s" % [suite_name, method.name])
				await suite.call(method.name)
				await suite.clean_up()
		failures += suite.failures
		suite.queue_free()
	await process_frame
	print("%d checks failed." % failures)
	quit(1 if failures > 0 else 0)
