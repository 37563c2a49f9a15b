## Runs the tests, or those that have the user argument in their names. An error fails a test.
extends SceneTree

const SUITES: Array[String] = ["body", "levels", "platforms", "scripts", "freeing"]


class Errors:
	extends Logger
	var all: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		if type != ERROR_TYPE_WARNING:
			all.append(code + rationale)


func _initialize() -> void:
	var log := Errors.new()
	OS.add_logger(log)
	var wanted := "".join(OS.get_cmdline_user_args())
	var counts := [0, 0]
	for name in SUITES:
		var script: GDScript = load("res://tests/%s.gd" % name)
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_") or not method.name.match("*%s*" % wanted):
				continue
			await physics_frame
			var suite: Node = script.new()
			suite.errors = log.all
			root.add_child(suite)
			suite.set_up()
			await suite.call(method.name)
			var has_failed: bool = suite.failures > 0
			await process_frame
			suite.free()
			has_failed = has_failed or not log.all.is_empty()
			log.all.clear()
			counts[int(has_failed)] += 1
			if has_failed:
				print("FAILED %s: %s" % [name, method.name])
	OS.remove_logger(log)
	print("%d passed, %d failed" % counts)
	quit(int(counts[1] > 0 or counts[0] == 0))
