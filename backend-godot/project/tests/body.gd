## It is a body like any other, and a node like any other.
extends "suite.gd"


func test_layers_and_exceptions() -> void:
	var walls: Array[StaticBody3D] = []
	for x: float in [2, 4, 6, 8]:
		walls.append(add(StaticBody3D.new(), box(0.5, 4, 9), Vector3(x, 2, 0)))
	walls[0].collision_layer = 2
	hero.add_collision_exception_with(walls[1])
	walls[2].add_collision_exception_with(hero)
	near((await walk(Vector3.RIGHT, 120)).x, 7.35, 0.01)
	hero.remove_collision_exception_with(walls[1])
	walls[2].free()
	near((await walk(Vector3.LEFT, 120)).x, 4.65, 0.01)
	hero.add_collision_exception_with(walls[1])
	hero.collision_mask = 3
	near((await walk(Vector3.LEFT, 60)).x, 2.65, 0.01)
	walls[1].free()
	await ticks(2)


func test_areas_and_rays_see_it() -> void:
	var seen: Array[Node] = []
	for height: float in [2, 0.02]:
		var area: Area3D = add(Area3D.new(), box(1, height, 1), Vector3(2, height / 2, 0))
		area.collision_mask = 4
		area.body_entered.connect(seen.append)
	hero.collision_layer = 4
	await walk(Vector3.RIGHT, 60)
	check(seen == [hero, hero], str(seen))
	var ray := PhysicsRayQueryParameters3D.create(Vector3(5, 1, 5), Vector3(5, 1, 0))
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	check(hit.collider == hero)
	near(hit.position.z, 0.4, 0.01)


func test_it_pushes_and_is_thrown() -> void:
	var crate: RigidBody3D = add(RigidBody3D.new(), box(1.4, 1, 1.4), Vector3(2, 0.5, 0))
	crate.mass = 20
	var touched: Array[Node] = []
	hero.touch_began.connect(func(contact: SurefootContact) -> void: touched.append(contact.body))
	await walk(Vector3.RIGHT, 120)
	check(crate.position.x > 8 and crate in touched)
	near(hero.linear_velocity.x, 5, 0.5)
	hero.apply_central_impulse(Vector3(0, 70 * 9.8, 0))
	near((await walk(Vector3.ZERO, 60)).y, 4.9, 0.1)


func test_a_turn_in_each_frame_costs_no_speed() -> void:
	var turn := func() -> void: hero.rotate_y(0.01)
	get_tree().process_frame.connect(turn)
	var first := Engine.get_process_frames()
	near(await walk(Vector3.RIGHT, 60), Vector3(5, 0, 0), 0.002)
	near(hero.rotation.y, 0.01 * (Engine.get_process_frames() - first), 0.011)
	get_tree().process_frame.disconnect(turn)
	hero.look_at(Vector3(9, 5, 0))
	await ticks(2)
	near(-hero.global_basis.z, Vector3.RIGHT, 0.001)


func test_a_new_position_is_a_teleport() -> void:
	await walk(Vector3.RIGHT, 10)
	await get_tree().process_frame
	hero.global_position = Vector3(-20, 0, 3)
	await ticks(1)
	near(await walk(Vector3.RIGHT, 60), Vector3(-15, 0, 3), 0.002)
	position.x = 50
	await ticks(1)
	near(await walk(Vector3.RIGHT, 60), Vector3(40, 0, 3), 0.002)
	var elsewhere := Node3D.new()
	elsewhere.position = Vector3(20, 0, 10)
	add_child(elsewhere)
	hero.reparent(elsewhere)
	near(await walk(Vector3.RIGHT, 60), Vector3(45, 0, 3), 0.002)


func test_pausing() -> void:
	var pauses: Array[Callable] = [
		func(is_on: bool) -> void: get_tree().paused = is_on,
		func(is_on: bool) -> void: hero.freeze = is_on,
		func(is_on: bool) -> void: hero.process_mode = PROCESS_MODE_DISABLED if is_on else 0,
	]
	for pause in pauses:
		hero.teleport(Vector3.ZERO)
		await walk(Vector3.RIGHT, 12)
		pause.call(true)
		near((await walk(Vector3.RIGHT, 30)).x, 1, 0.001)
		pause.call(false)
		near((await walk(Vector3.RIGHT, 12)).x, 2, 0.09)
	Engine.time_scale = 0.5
	await ticks(4)
	var start := hero.position.x
	near((await walk(Vector3.RIGHT, 60)).x - start, 2.5, 0.01)
	Engine.time_scale = 1


func test_a_capsule_child_gives_its_size() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.25
	capsule.height = 1.5
	hero.free()
	hero = add(SurefootCharacter3D.new(), capsule, Vector3(0, 2, 0))
	add(StaticBody3D.new(), box(1, 4, 9), Vector3(3, 2, 0))
	add(StaticBody3D.new(), box(3, 0.4, 9), Vector3(2.5, 0, 0))
	near(await walk(Vector3.RIGHT, 90), Vector3(2.25, 0.95, 0), 0.005)


func test_the_model_and_the_head() -> void:
	hero.model = Node3D.new()
	hero.head = Node3D.new()
	hero.model.scale = Vector3.ONE * 2
	hero.model.rotate_y(PI)
	hero.add_child(hero.model)
	hero.add_child(hero.head)
	hero.config.crouch_enabled = true
	await walk(Vector3.RIGHT, 60)
	near(hero.model.global_basis.z, Vector3(2, 0, 0), 0.001)
	near(hero.head.global_position, Vector3(5, 1.6, 0), 0.002)
	hero.input.crouch = true
	await ticks(60)
	check(hero.head.position.y < 1.1 and is_zero_approx(hero.position.y))


func test_interpolation_is_even() -> void:
	hero.input.movement = Vector3.RIGHT
	hero.get_global_transform_interpolated()
	await ticks(10)
	await get_tree().process_frame
	for frame in 30:
		var before := hero.get_global_transform_interpolated().origin.x
		await get_tree().process_frame
		var moved := hero.get_global_transform_interpolated().origin.x - before
		near(moved / get_process_delta_time(), 5, 0.05)


func test_characters_meet_by_their_rules() -> void:
	var other := spawn(Vector3(2, 0, 0))
	other.meeting = SurefootCharacter3D.MEETING_BLOCK
	near((await walk(Vector3.RIGHT, 60)).x, 1.2, 0.03)
	other.meeting = SurefootCharacter3D.MEETING_PASS_THROUGH
	near((await walk(Vector3.RIGHT, 24)).x, 3.2, 0.1)
	near(other.position.x, 2, 0.03)
	other.meeting = SurefootCharacter3D.MEETING_PUSH
	await walk(Vector3.LEFT, 60)
	check(other.position.x < 1)


func test_the_rule_of_two_teams_comes_first() -> void:
	hero.free()
	check(SurefootCharacter3D.set_team_rule(1, 2, SurefootCharacter3D.MEETING_BLOCK))
	hero = spawn(Vector3.ZERO)
	var other := spawn(Vector3(2, 0, 0))
	hero.team = 1
	other.team = 2
	near((await walk(Vector3.RIGHT, 60)).x, 1.2, 0.03)
	check(not SurefootCharacter3D.set_team_rule(1, 2, 9))
	refused("meeting is 9")
	hero.team = -1
	other.team = -1
	await walk(Vector3.RIGHT, 60)
	check(other.position.x > 3, str(other.position))


func test_a_jump_goes_on_through_a_shift_of_the_origin() -> void:
	var offset := Vector3(-500, 30, 0)
	hero.input.jump = true
	await walk(Vector3.RIGHT, 20)
	hero.input.jump = false
	check(hero.shift_origin(offset))
	ground.position += offset
	near(await walk(Vector3.RIGHT, 10) - offset, Vector3(2.5, 1.52, 0), 0.02)
	near(await walk(Vector3.RIGHT, 60) - offset, Vector3(7.5, 0, 0), 0.02)
	check(hero.is_on_floor())


func test_a_rider_keeps_its_platform_through_a_shift_of_the_origin() -> void:
	var deck := add(AnimatableBody3D.new(), box(4, 1, 4), Vector3(0, 5, 0))
	hero.teleport(Vector3(0, 5.5, 0))
	await ticks(10)
	var falls := []
	hero.left_ground.connect(falls.append.bind(true))
	check(hero.shift_origin(Vector3(-500, 30, 0)))
	deck.position += Vector3(-500, 30, 0)
	await ticks(10)
	near(hero.position, Vector3(-500, 35.5, 0), 0.002)
	check(falls.is_empty())


func test_riding_holding_and_a_ragdoll() -> void:
	var horse := spawn(Vector3(2, 0, 0))
	check(hero.mount(horse, Vector3(0, 1.5, 0), Vector3.BACK))
	horse.input.movement = Vector3.RIGHT
	await ticks(60)
	near(hero.position, Vector3(7, 1.5, 0), 0.02)
	near(hero.get_character_state().facing, Vector3.LEFT, 0.01)
	check(hero.get_character_state().riding == horse and hero.dismount())
	hero.teleport(Vector3(0, 0, 9))
	hero.set_facing(Vector3.RIGHT)
	var ball: RigidBody3D = add(RigidBody3D.new(), box(0.3, 0.3, 0.3), Vector3(1, 0.2, 9))
	check(hero.hold(ball, Vector3(0, 1.2, -1), false, 5))
	await ticks(30)
	check(ball.position.y < 0.3, "5 N have lifted a kilogram")
	check(hero.hold(ball, Vector3(0, 1.2, -1)))
	near(await walk(Vector3.RIGHT, 90) + Vector3(1, 1.2, 0), ball.position, 0.05)
	hero.throw(Vector3(0, 0, 9))
	hero.disable()
	hero.apply_torque_impulse(Vector3(0, 0, -100))
	await ticks(120)
	check(ball.position.z > 11 and hero.global_basis.y.y < 0.5 and hero.resume())
	await ticks(30)
	check(hero.is_on_floor() and hero.global_basis.y.is_equal_approx(Vector3.UP))


func test_in_the_first_person_it_faces_its_view() -> void:
	hero.head = Node3D.new()
	hero.head.position = Vector3(0.3, 0, 0)
	hero.add_child(hero.head)
	hero.rotate_y(PI / 2)
	await walk(Vector3.RIGHT, 30)
	near(hero.get_character_pose().facing, Vector3.LEFT, 0.001)
	near(hero.head.position, Vector3(0.3, 1.6, 0), 0.001)
	hero.teleport(Vector3.ZERO)
	ground.constant_angular_velocity = Vector3(0, -PI / 2, 0)
	await ticks(60)
	near(hero.rotation.y, 0, 0.06)
	ground.constant_angular_velocity = Vector3.ZERO
	hero.set_facing(Vector3.RIGHT)
	await ticks(30)
	near(-hero.global_basis.z, Vector3.RIGHT, 0.001)


func test_a_turn_of_the_node_turns_its_model() -> void:
	hero.model = Node3D.new()
	hero.add_child(hero.model)
	await ticks(2)
	hero.look_at(Vector3(9, 0, 0))
	await ticks(2)
	near(-hero.model.global_basis.z, Vector3.RIGHT, 0.001)
	await walk(Vector3.BACK, 30)
	var turned := Node3D.new()
	turned.rotate_y(1)
	add_child(turned)
	hero.reparent(turned)
	await ticks(2)
	near(-hero.model.global_basis.z, Vector3.BACK, 0.001)


func test_its_gravity_scale_counts() -> void:
	hero.teleport(Vector3(0, 20, 0))
	hero.gravity_scale = 0.5
	near((await walk(Vector3.ZERO, 60)).y, 20 - 2.45, 0.01)
	near(hero.gravity_scale, 0.5, 0)


func test_a_crate_on_its_head_falls_when_it_goes() -> void:
	var crate := add(RigidBody3D.new(), box(1, 0.5, 1), Vector3(0, 2.26, 0))
	await ticks(120)
	hero.teleport(Vector3(9, 0, 0))
	await ticks(90)
	near(crate.position.y, 0.25, 0.03)
