## What the tests share. Each method whose name starts with `test_` gets a floor at the height 0,
## and a character on that.
extends Node3D

var failures := 0
var ground: StaticBody3D
var hero: SurefootCharacter3D
var errors: Array[String]


func set_up() -> void:
	ground = add(StaticBody3D.new(), box(200, 1, 200), Vector3(0, -0.5, 0))
	hero = spawn(Vector3.ZERO)


func spawn(feet: Vector3) -> SurefootCharacter3D:
	var character := SurefootCharacter3D.new()
	character.position = feet
	add_child(character)
	return character


func box(x: float, y: float, z: float) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = Vector3(x, y, z)
	return shape


func add(body: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionObject3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	add_child(body)
	return body


func mark(node: Node, kind: int) -> SurefootMark:
	var tag := SurefootMark.new()
	tag.kind = kind
	node.add_child(tag)
	return tag


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


## Returns where the character is then.
func walk(way: Vector3, count: int) -> Vector3:
	hero.input.movement = way
	await ticks(count)
	hero.input.movement = Vector3.ZERO
	return hero.global_position


func check(holds: bool, what := "it does not hold") -> void:
	if not holds:
		failures += 1
		var caller: Dictionary = get_stack().filter(_is_a_test).pop_front()
		print("  line %d: %s" % [caller.line, what])


func near(value: Variant, expected: Variant, slack: float) -> void:
	var miss: Variant = value - expected
	var size: float = miss.length() if miss is Vector3 else absf(miss)
	check(size <= slack, "%s is not %s" % [value, expected])


## The last call has printed an error with these words.
func refused(words: String) -> void:
	check(not errors.is_empty() and words in errors.pop_back(), "no error says: " + words)


func _is_a_test(frame: Dictionary) -> bool:
	return not frame.source.ends_with("suite.gd")
