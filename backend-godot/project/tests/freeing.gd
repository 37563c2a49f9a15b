## Anything can be freed at any moment.
extends "suite.gd"


class Vandal:
	extends SurefootMove
	var deed: Callable

	func _adjust(tick: SurefootTick, _intent: SurefootIntent) -> void:
		deed.call()
		tick.cast(tick.now.feet + Vector3.UP, tick.now.feet + Vector3.DOWN)


## A level of its own, in which the character falls onto a deck beside a crate and a neighbour.
func stage() -> Dictionary:
	var level := Node3D.new()
	add_child(level)
	var parts := {
		"level": level, "deck": add(AnimatableBody3D.new(), box(6, 1, 6), Vector3(9, 1, 0))
	}
	parts.crate = add(RigidBody3D.new(), box(0.5, 0.5, 0.5), Vector3(9, 1.8, -1))
	parts.mark = mark(parts.deck, SurefootCharacter3D.MARK_ONE_WAY)
	parts.other = spawn(Vector3(9.8, 1.5, 0))
	parts.faller = spawn(Vector3(9, 1.7, 0))
	parts.model = Node3D.new()
	parts.faller.add_child(parts.model)
	parts.faller.model = parts.model
	parts.faller.input.movement = Vector3.RIGHT / 5
	parts.other.meeting = SurefootCharacter3D.MEETING_SEPARATE
	for name: String in ["deck", "crate", "other", "faller"]:
		parts[name].reparent(level)
	parts.faller.hold(parts.crate, Vector3(0, 1, -1))
	return parts


func wreck(victim: String, how: String, moment: String) -> void:
	# GDScript refuses to free an object in a signal of its own.
	if victim == "faller" and how == "free" and moment in ["landed", "touch_began"]:
		return
	var parts := stage()
	var deed := func(_detail: Variant = null) -> void:
		if not is_instance_valid(parts[victim]) or not parts[victim].is_inside_tree():
			return
		if how == "remove":
			parts[victim].get_parent().remove_child(parts[victim])
		elif how == "free":
			parts[victim].free()
		else:
			parts[victim].queue_free()
	if moment == "move":
		var vandal := Vandal.new()
		vandal.deed = deed
		await ticks(15)
		var moves: Array[SurefootMove] = [vandal]
		parts.faller.moves = moves
	elif moment in ["landed", "touch_began"]:
		parts.faller.connect(moment, deed)
	else:
		await ticks(15)
		await Signal(get_tree(), moment)
		deed.call()
	await ticks(25)
	check(
		not is_instance_valid(parts[victim]) or not parts[victim].is_inside_tree(), victim + moment
	)
	for name: String in [victim, "level"]:
		if is_instance_valid(parts[name]):
			parts[name].free()


func test_at_any_moment() -> void:
	var objects := 0.0
	for run in 2:
		await ticks(300)
		objects = Performance.get_monitor(Performance.OBJECT_COUNT)
		for victim: String in ["faller", "deck", "crate", "other", "mark", "model", "level"]:
			for how: String in ["free", "queue_free", "remove"]:
				for moment: String in [
					"physics_frame", "process_frame", "landed", "touch_began", "move"
				]:
					await wreck(victim, how, moment)
	await ticks(300)
	near(Performance.get_monitor(Performance.OBJECT_COUNT), objects, 0)
	near((await walk(Vector3.LEFT, 60)).x, -5, 0.01)
	# Two errors are right: Godot's for a level that is freed in a signal from within it, and
	# ours for a cast by the move of a character that was freed.
	var is_other := func(text: String) -> bool:
		return not "while a signal" in text and not "was it removed" in text
	errors.assign(errors.filter(is_other))
