## What scripts do with it: settings, signals, navigation, root motion, moves and netcode.
extends "suite.gd"


class Jetpack:
	extends SurefootMove
	var kept: SurefootTick

	func _start(tick: SurefootTick) -> bool:
		return tick.input.custom.get("thrust", false) and tick.state.get("burnt", 0.0) < 0.495

	func _drive(tick: SurefootTick, intent: SurefootIntent) -> bool:
		if not _start(tick):
			return false
		tick.steer(intent)
		intent.velocity.y = 4
		intent.gravity_scale = 0
		tick.state.burnt = tick.state.get("burnt", 0.0) + tick.now.dt
		return true

	func _exit(tick: SurefootTick, _intent: SurefootIntent, _reason: int) -> void:
		kept = tick
		tick.emit(tick.cast(tick.now.feet, tick.now.feet + Vector3.DOWN * 9).distance)


func test_settings_are_saved_loaded_and_changed() -> void:
	var settings := SurefootConfig.from_preset("platformer")
	settings.dash_distance = 6
	settings.dash_enabled = true
	settings.feel_acceleration = -1
	var path := "user://settings.tres"
	ResourceSaver.save(settings, path)
	var text := FileAccess.get_file_as_string(path)
	check("jump_strength_height = 2.2\n" in text and not "mass" in text, text)
	ResourceLoader.load_threaded_request(path)
	hero.config = ResourceLoader.load_threaded_get(path)
	check(hero.config != settings and hero.config.dash_distance == 6)
	near((await walk(Vector3.RIGHT, 60)).x, 7, 0.01)
	hero.config.speed = 2
	hero.config.capsule_total_height = 1
	await walk(Vector3.RIGHT, 30)
	near(hero.get_relative_velocity(), Vector3(2, 0, 0), 0.001)
	near(hero.position.y, 0, 0.001)


func test_mistakes_are_named_and_change_nothing() -> void:
	hero.config.mass = -3
	hero.input.movement = Vector3.RIGHT
	hero.input.movement = Vector3(NAN, 0, 0)
	refused("NaN")
	hero.input.look = "left"
	refused("look is left, but must be a Vector3")
	hero.input.water = {"level": 1}
	refused("surface, flow")
	await ticks(60)
	refused("mass is -3")
	check(not hero.teleport(Vector3.INF))
	refused("inf")
	check(not hero.restore(hero.get_snapshot().slice(0, 20)))
	refused("cut short")
	check(SurefootConfig.from_preset("doom") == null)
	refused("platformer")
	near(hero.position.x, 5, 0.001)
	var outside := SurefootCharacter3D.new()
	check(not outside.launch(Vector3.UP) and not outside.is_on_floor())
	refused("scene tree")
	outside.free()


func test_settings_that_are_mended_bring_it_to_life() -> void:
	hero.free()
	hero = SurefootCharacter3D.new()
	hero.config = SurefootConfig.new()
	hero.config.mass = -3
	add_child(hero)
	await ticks(30)
	refused("mass is -3")
	hero.config.mass = 50
	near(await walk(Vector3.RIGHT, 60), Vector3(5, 0, 0), 0.01)


func test_a_tap_between_ticks_and_its_signals() -> void:
	var told := []
	await ticks(2)
	hero.jumped.connect(told.append.bind("jumped"))
	hero.landed.connect(told.append)
	hero.input.jump = true
	hero.input.jump = false
	await ticks(90)
	check(told.size() == 2 and told[0] == "jumped", str(told))
	near(told[1], 5.5, 0.2)


func test_a_navigation_agent_takes_it_round_a_wall() -> void:
	add(StaticBody3D.new(), box(1, 3, 8), Vector3(4, 1.5, 0))
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.filter_baking_aabb = AABB(Vector3(-9, -2, -9), Vector3(20, 5, 18))
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(region.navigation_mesh, source, self)
	NavigationServer3D.bake_from_source_geometry_data(region.navigation_mesh, source)
	NavigationServer3D.map_set_use_async_iterations(get_world_3d().navigation_map, false)
	NavigationServer3D.region_set_use_async_iterations(region.get_rid(), false)
	add_child(region)
	var agent := NavigationAgent3D.new()
	hero.add_child(agent)
	hero.navigation_agent = agent
	await ticks(5)
	for target: Vector3 in [Vector3(8, 0, 0), Vector3.ZERO]:
		agent.target_position = target
		await ticks(240)
		near(hero.position, target, 1)
		check(agent.is_navigation_finished() and hero.get_relative_velocity().is_zero_approx())
		agent.avoidance_enabled = true


func test_root_motion_adds_up_and_turns() -> void:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton"
	skeleton.add_bone("root")
	skeleton.rotate_y(PI)
	hero.add_child(skeleton)
	hero.model = skeleton
	var library := AnimationLibrary.new()
	var keys := {"lunge": Vector3(0, 0, 3), "turn": Quaternion(Vector3.UP, PI / 2)}
	for clip: String in keys:
		var animation := Animation.new()
		var is_turn := clip == "turn"
		animation.add_track(Animation.TYPE_ROTATION_3D if is_turn else Animation.TYPE_POSITION_3D)
		animation.track_set_path(0, "Skeleton:root")
		animation.track_insert_key(0, 0, Quaternion.IDENTITY if is_turn else Vector3.ZERO)
		animation.track_insert_key(0, 1, keys[clip])
		library.add_animation(clip, animation)
	var tree := AnimationTree.new()
	var states := AnimationNodeStateMachine.new()
	for clip: String in keys:
		states.add_node(clip, AnimationNodeAnimation.new())
		states.get_node(clip).animation = clip
	tree.add_animation_library("", library)
	tree.tree_root = states
	tree.root_motion_track = "Skeleton:root"
	hero.add_child(tree)
	hero.root_motion_source = tree
	for clip: String in ["lunge", "turn", "lunge"]:
		await ticks(5)
		tree.get("parameters/playback").start(clip)
		await ticks(70)
	near(hero.position, Vector3(-3, 0, -3), 0.01)
	hero.root_motion_mode = 0
	near((await walk(Vector3.RIGHT, 60)).x, 2, 0.1)


func test_a_move_in_gdscript() -> void:
	var jetpack := Jetpack.new()
	var heights := []
	hero.moves = [jetpack]
	hero.move_emitted.connect(
		func(_move: SurefootMove, value: float) -> void: heights.append(value)
	)
	hero.input.custom.thrust = true
	near(await walk(Vector3.RIGHT, 30), Vector3(2.5, 2, 0), 0.01)
	check(hero.get_mode() == hero.MODE_CUSTOM)
	await ticks(120)
	check(heights.size() == 1 and hero.is_on_floor())
	near(heights[0], 2, 0.01)
	jetpack.kept.fits(Vector3.ZERO)
	refused("only while")


func test_a_look_ahead_and_a_replay_agree_with_the_ticks() -> void:
	add(StaticBody3D.new(), box(6, 0.6, 6), Vector3(7, 0, 0))
	hero.moves = [Jetpack.new()]
	hero.input.custom.thrust = true
	await walk(Vector3.RIGHT, 10)
	hero.input.movement = Vector3.RIGHT
	var snapshot := hero.get_snapshot()
	var way := hero.look_ahead(hero.input, 100 / 60.0)
	var inputs := []
	for feet in way:
		await ticks(1)
		inputs.append(SurefootInput.from_dictionary(hero.get_last_input().to_dictionary()))
		near(hero.position, feet, 0.001)
	var later := hero.get_snapshot()
	hero.teleport(Vector3(-9, 0, 0))
	check(hero.replay(snapshot, inputs))
	near(hero.position, Vector3(110 / 12.0, 0.3, 0), 0.01)
	check(hero.snapshots_match(later, hero.get_snapshot(), 0.001))
	check(not hero.snapshots_match(later, snapshot, 0.1))
	var compact := hero.snapshot_compact(snapshot)
	check(not hero.restore(compact))
	refused("snapshot_expand")
	check(compact.size() < snapshot.size() and hero.replay(hero.snapshot_expand(compact), inputs))
	check(hero.snapshots_match(later, hero.get_snapshot(), 0.001))


func test_a_snapshot_names_bodies_by_their_paths() -> void:
	var snapshot: PackedByteArray
	for run in 2:
		var cart := add(AnimatableBody3D.new(), box(2, 1, 2), Vector3(5, 0.5, 0))
		cart.name = "Cart"
		await ticks(2)
		check(hero.restore(snapshot) if run == 1 else hero.mount(cart, Vector3.UP))
		await ticks(2)
		check(hero.get_character_state().riding == cart)
		snapshot = hero.get_snapshot()
		hero.dismount()
		cart.free()


## Every later release has to open these files as they are.
func test_a_stored_config_and_a_stored_snapshot_play_on() -> void:
	var cart := add(AnimatableBody3D.new(), box(20, 1, 2), Vector3(0, 0.5, 9))
	cart.name = "Cart"
	hero.moves = [Jetpack.new()]
	hero.config = load("res://tests/samples/config-1.tres")
	check(hero.config.dash_enabled and hero.config.dash_distance == 6)
	await ticks(2)
	check(hero.restore(FileAccess.get_file_as_bytes("res://tests/samples/snapshot-3.bin")))
	check(hero.get_character_state().ground.body == cart)
	near(await walk(Vector3.RIGHT, 60), Vector3(3, 1, 9), 0.01)
	# It has burnt a third of its fuel.
	hero.input.custom.thrust = true
	await ticks(20)
	check(hero.get_mode() == hero.MODE_CUSTOM)
	await ticks(1)
	check(hero.get_mode() != hero.MODE_CUSTOM)


func test_feet_are_placed_and_a_lean_is_read() -> void:
	add(StaticBody3D.new(), box(0.4, 0.4, 2), Vector3(0.7, 0, 0))
	await ticks(2)
	var placed := hero.update_foot_ik([Vector3(-0.2, 0, 0), Vector3(0.6, 0, 0)], 1)
	near(placed.feet[1].position.y - placed.feet[0].position.y, 0.2, 0.01)
	hero.update_lean(1 / 60.0)
	await walk(Vector3.LEFT, 1)
	check(hero.update_lean(1 / 60.0).acceleration.x < -1)
