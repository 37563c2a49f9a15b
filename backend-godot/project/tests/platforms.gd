## Platforms as they are moved in Godot.
extends "suite.gd"

const START := Vector3(0, 3, 0)
const END := Vector3(8, 7, 2)
const SEAT := Vector3(1.5, 0.25, 0)


func deck(body: PhysicsBody3D) -> PhysicsBody3D:
	add(body, box(5, 0.5, 5), START)
	hero.teleport(START + SEAT)
	await ticks(5)
	return body


## It stays on its spot in every frame, as that is drawn.
func rides(platform: Node3D, slack: float) -> void:
	var worst := 0.0
	var highest := 0.0
	var falls := 0
	for frame in int(5 / get_process_delta_time()):
		await get_tree().process_frame
		worst = maxf(worst, platform.to_local(hero.global_position).distance_to(SEAT))
		highest = maxf(highest, hero.position.y)
		falls += int(not hero.is_on_floor())
	near(worst, 0, slack)
	check(highest > 7 and falls == 0, "it rose to %s, and fell in %d frames" % [highest, falls])


func animate(platform: Node3D, mode: AnimationMixer.AnimationCallbackModeProcess) -> void:
	var animation := Animation.new()
	animation.length = 2
	animation.loop_mode = Animation.LOOP_PINGPONG
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, "%s:transform" % get_path_to(platform))
	animation.track_insert_key(0, 0, platform.transform)
	animation.track_insert_key(0, 2, Transform3D(Basis(Vector3.UP, 2), END))
	var player := AnimationPlayer.new()
	var library := AnimationLibrary.new()
	library.add_animation("go", animation)
	player.add_animation_library("", library)
	player.callback_mode_process = mode
	add_child(player)
	player.play("go")


func test_an_animation_in_ticks() -> void:
	var platform := await deck(AnimatableBody3D.new())
	animate(platform, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS)
	await rides(platform, 0.005)


func test_an_animation_in_frames() -> void:
	var platform := await deck(AnimatableBody3D.new())
	animate(platform, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)
	await rides(platform, 0.005)


func test_a_tween() -> void:
	var platform := await deck(AnimatableBody3D.new())
	var tween := create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	tween.tween_property(platform, "position", END, 2)
	tween.tween_property(platform, "position", START, 2)
	await rides(platform, 0.005)


func test_a_body_under_a_parent_that_moves() -> void:
	for body: StaticBody3D in [StaticBody3D.new(), AnimatableBody3D.new()]:
		body.set("sync_to_physics", false)
		var parent := Node3D.new()
		add_child(parent)
		(await deck(body)).reparent(parent)
		var tween := parent.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.set_trans(Tween.TRANS_SINE).tween_property(parent, "position", END - START, 3)
		# Such a node is drawn a tick ahead of all rigid bodies.
		await rides(body, 0.1)
		near(body.to_local(hero.global_position), SEAT, 0.005)
		parent.free()


func test_a_jump_keeps_the_speed_of_a_deck_that_moves_in_frames() -> void:
	var platform := await deck(AnimatableBody3D.new())
	create_tween().tween_property(platform, "position", START + Vector3(60, 0, 0), 10)
	await ticks(30)
	for jump in 3:
		hero.input.jump = true
		await ticks(2)
		hero.input.jump = false
		await ticks(81)
	near(platform.to_local(hero.global_position), SEAT, 0.3)


func test_the_view_keeps_to_a_table_that_turns_in_fits() -> void:
	var platform := await deck(AnimatableBody3D.new())
	hero.head = Node3D.new()
	hero.add_child(hero.head)
	for turn in 5:
		create_tween().tween_property(platform, "rotation:y", 0.25, 0.2).as_relative()
		await ticks(30)
	near(platform.rotation.y, 1.25, 0.001)
	near(hero.rotation.y, 1.25, 0.001)
