## Plays the two scripts of docs/godot.md, in a project that has nothing else but the addon.
extends SceneTree


func _initialize() -> void:
	var ground := CSGBox3D.new()
	ground.size = Vector3(50, 1, 50)
	ground.use_collision = true
	root.add_child(ground)
	var player: SurefootCharacter3D = load("res://manual1.gd").new()
	player.position.y = 1
	player.head = Camera3D.new()
	player.add_child(player.head)
	player.moves = [load("res://manual2.gd").new()]
	root.add_child(player)
	Input.action_press("ui_up")
	await create_timer(1).timeout
	player.input.custom.thrust = true
	await create_timer(0.5).timeout
	print("The character is at ", player.position)
	quit(int(player.position.distance_to(Vector3(0, 2.5, -7.5)) > 0.4))
