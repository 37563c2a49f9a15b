## Plays the three scripts of docs/godot.md, in a project that has nothing else but the addon.
extends SceneTree


func _initialize() -> void:
	var ground := CSGBox3D.new()
	ground.size = Vector3(50, 1, 50)
	ground.use_collision = true
	root.add_child(ground)
	var level: Node = load("res://level.glb").instantiate()
	var has_collision := not level.find_children("*", "StaticBody3D").is_empty()
	level.free()
	var player: SurefootCharacter3D = load("res://manual1.gd").new()
	player.position.y = 1
	player.head = Camera3D.new()
	player.add_child(player.head)
	player.moves = [load("res://manual3.gd").new()]
	root.add_child(player)
	var hero := _animated()
	hero.position = Vector3(5, 1, 0)
	root.add_child(hero)
	Input.action_press("ui_up")
	await create_timer(1).timeout
	player.input.custom.thrust = true
	await create_timer(0.5).timeout
	print("The character is at ", player.position)
	var clip: String = hero.get_node("Model/hero/AnimationPlayer").current_animation
	print("The animated one is at ", hero.position, " and plays ", clip)
	var has_flown := player.position.distance_to(Vector3(0, 2.5, -7.5)) < 0.4
	var has_run := hero.position.distance_to(Vector3(5, 0.5, -7.5)) < 0.4 and clip == "Run"
	quit(int(not (has_flown and has_run and has_collision)))


func _animated() -> SurefootCharacter3D:
	var hero: SurefootCharacter3D = load("res://manual2.gd").new()
	hero.model = _child(hero, Node3D.new(), "Model")
	_child(hero.model, load("res://hero.glb").instantiate(), "hero")
	hero.head = _child(hero, Node3D.new(), "Head")
	_child(hero.head, SpringArm3D.new(), "Arm")
	return hero


func _child(parent: Node, node: Node3D, name: String) -> Node3D:
	node.name = name
	parent.add_child(node)
	return node
