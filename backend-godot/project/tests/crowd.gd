## A crowd of Surefoot's beside one of CharacterBody3D, on the hills and the input of benches/crowd.
## They take turns in one run. A figure is the median time of a whole tick.
extends SceneTree

const COUNT := 1000
const COLUMNS := 32
const HALF := 2 * COLUMNS + 10
const TURN := 20
const TURNS := 18


class Field:
	extends SubViewport
	var crowd: Array[PhysicsBody3D] = []
	var times: Array[int] = []
	var metres := 0.0
	var tick := 0

	func _init(is_ours: bool) -> void:
		own_world_3d = true
		var faces := PackedVector3Array()
		for x in range(-HALF, HALF):
			for z in range(-HALF, HALF):
				faces.append_array([_ground(x, z), _ground(x + 1, z), _ground(x, z + 1)])
				faces.append_array([_ground(x + 1, z), _ground(x + 1, z + 1), _ground(x, z + 1)])
		var hills := ConcavePolygonShape3D.new()
		hills.set_faces(faces)
		_add(StaticBody3D.new(), hills, Vector3.ZERO)
		var low_box := BoxShape3D.new()
		var capsule := CapsuleShape3D.new()
		capsule.radius = 0.4
		for index in COUNT:
			var feet := _ground(4 * (index % COLUMNS) - 62, 4 * floorf(index / 32.0) - 62)
			_add(StaticBody3D.new(), low_box, _ground(feet.x + 1.5, feet.z + 1) + Vector3.DOWN / 4)
			crowd.append(SurefootCharacter3D.new() if is_ours else CharacterBody3D.new())
			crowd[index].set("floor_snap_length", 0.35)
			_add(crowd[index], capsule, feet + Vector3.UP * 1.05)

	func _physics_process(delta: float) -> void:
		tick += 1
		for index in COUNT:
			var angle := 4 * tick * delta + index
			var way := Vector3(cos(angle), 0, sin(angle))
			var jumps := (tick + 7 * index) % 180 < 6
			var theirs := crowd[index] as CharacterBody3D
			if theirs == null:
				var input := (crowd[index] as SurefootCharacter3D).input
				input.movement = way
				input.jump = jumps
				continue
			var rise := (5.5 if jumps else 0.0) if theirs.is_on_floor() else theirs.velocity.y
			theirs.velocity = 5 * way + Vector3.UP * (rise - 9.8 * delta)
			theirs.move_and_slide()

	func _ground(x: float, z: float) -> Vector3:
		return Vector3(x, 0.5 * sin(0.4 * x) * cos(0.3 * z), z)

	func _add(body: PhysicsBody3D, shape: Shape3D, at: Vector3) -> void:
		var collider := CollisionShape3D.new()
		collider.shape = shape
		body.add_child(collider)
		body.position = at
		add_child(body)


func _initialize() -> void:
	var fields: Array[Field] = [Field.new(true), Field.new(false)]
	for turn in TURNS:
		for field in fields:
			root.add_child(field)
			for tick in TURN:
				var before := field.crowd[0].position
				var started := Time.get_ticks_usec()
				await process_frame
				# The first ticks of a turn put the bodies back into their space.
				if turn >= 3 and tick >= 3:
					field.times.append(Time.get_ticks_usec() - started)
					field.metres += ((field.crowd[0].position - before) * Vector3(1, 0, 1)).length()
			root.remove_child(field)
	var medians: Array[float] = []
	for field in fields:
		field.times.sort()
		medians.append(field.times[field.times.size() >> 1] / 1000.0)
		var speed := field.metres * 60 / field.times.size()
		print("%-20s %6.2f ms, at %.2f m/s" % [field.crowd[0].get_class(), medians[-1], speed])
		field.free()
	print("CharacterBody3D takes %.2f times as long" % (medians[1] / medians[0]))
	quit()
