## Keys and the mouse for a character, in the first or the third person.
extends SurefootCharacter3D

const MOUSE_SPEED := 0.003
const ARM_LENGTH := 4.0

@onready var _arm: SpringArm3D = $Head/Arm


func _ready() -> void:
	_arm.add_excluded_object(get_rid())


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed("view"):
		model.visible = not model.visible
		_arm.spring_length = ARM_LENGTH if model.visible else 0.0
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn := (event as InputEventMouseMotion).screen_relative * -MOUSE_SPEED
		head.rotate_y(turn.x)
		_arm.rotation.x = clampf(_arm.rotation.x + turn.y, -1.5, 1.5)


func _physics_process(_delta: float) -> void:
	var stick := Input.get_vector("left", "right", "forward", "back")
	input.movement = head.global_basis * Vector3(stick.x, 0, stick.y)
	input.look = null
	if not model.visible:
		input.look = -_arm.global_basis.z
	input.jump = Input.is_action_pressed("jump")
	input.sprint = Input.is_action_pressed("sprint")
	input.crouch = Input.is_action_pressed("crouch")
	if global_position.y < -20:
		teleport(Vector3.ZERO)
