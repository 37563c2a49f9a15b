## A CharacterBody3D with what its users add to it: stairs, coyote time, a jump buffer and pushing.
extends CharacterBody3D

var _settings: SurefootConfig
var _step := 0.0
var _since_floor := INF
var _since_press := INF


func set_up(settings: SurefootConfig, step_height: float) -> void:
	_settings = settings
	_step = step_height
	var capsule := CapsuleShape3D.new()
	capsule.radius = settings.capsule_radius
	capsule.height = settings.capsule_total_height
	shape_owner_add_shape(create_shape_owner(self), capsule)
	up_direction = settings.up
	floor_max_angle = deg_to_rad(settings.max_slope_degrees)
	floor_snap_length = step_height
	floor_constant_speed = true
	wall_min_slide_angle = 0.0


func tick(movement: Vector3, jump: bool, delta: float) -> void:
	_since_floor = 0.0 if is_on_floor() else _since_floor + delta
	_since_press = 0.0 if jump else _since_press + delta
	var rise := velocity.dot(up_direction)
	if _since_floor <= _settings.jump_coyote_time and _since_press <= _settings.jump_buffer_time:
		rise = _settings.jump_strength_speed
		_since_floor = INF
		_since_press = INF
	var run := movement.limit_length() * _settings.speed
	velocity = run + up_direction * rise + get_gravity() * delta
	if _since_floor == 0.0:
		_step_up(run * delta)
	move_and_slide()
	for index in get_slide_collision_count():
		var hit := get_slide_collision(index)
		var prop := hit.get_collider() as RigidBody3D
		if prop:
			prop.apply_central_force(-hit.get_normal().slide(up_direction) * 10.0 * _settings.mass)


## Up, ahead and down. It is lifted if that ends on a floor.
func _step_up(motion: Vector3) -> void:
	var hit := KinematicCollision3D.new()
	if not test_move(global_transform, motion, hit) or _is_floor(hit):
		return
	var lift := up_direction * _step
	if test_move(global_transform, lift, hit):
		lift = hit.get_travel()
	var ahead := motion.normalized() * maxf(motion.length(), 0.6 * _settings.capsule_radius)
	var raised := global_transform.translated(lift)
	if test_move(raised, ahead):
		return
	if test_move(raised.translated(ahead), -lift, hit) and _is_floor(hit):
		global_position += lift + hit.get_travel()


func _is_floor(hit: KinematicCollision3D) -> bool:
	return hit.get_angle(0, up_direction) <= floor_max_angle
