extends VehicleBody3D
## Drives a vehicle that rigmyride exported. Set throttle, turn and braking, or follows_input.

const GRAVITY := 9.81

## Takes the arrow keys or a gamepad, and ui_accept as the brake.
@export var follows_input := false
@export var skid_steering := false
@export var leans := false
@export var steering_limit := 0.5
@export var turning_line := 0.0
@export var wheelbase := 1.0
@export var top_speed := 30.0
@export var time_scale := 1.0
@export var length := 1.0

## From -1 (reverse) to 1.
var throttle := 0.0
## From -1 (right) to 1 (left).
var turn := 0.0
var braking := false

var _lock := 0.0
var _corners: Array[Dictionary] = []


func _ready() -> void:
	for child in get_children():
		var wheel := child as VehicleWheel3D
		if wheel == null:
			continue
		var knuckle: Node3D = $art.find_child(wheel.get_meta("knuckle"), true, false)
		var corner := {"wheel": wheel, "top": wheel.position, "knuckle": knuckle}
		corner["rest"] = knuckle.transform
		corner["tyre"] = $art.find_child(wheel.name, true, false)
		_corners.append(corner)


func _physics_process(delta: float) -> void:
	if follows_input:
		throttle = Input.get_axis("ui_down", "ui_up")
		turn = Input.get_axis("ui_right", "ui_left")
		braking = Input.is_action_pressed("ui_accept")
	var speed := linear_velocity.dot(global_basis.z)
	_lock = move_toward(_lock, turn, 2 * delta / time_scale)
	var bend := 0.0
	if skid_steering:
		_skid()
	else:
		var safest := 0.5 * GRAVITY / maxf(speed * speed, 0.001)
		bend = _lock * minf(tan(steering_limit) / wheelbase, safest)
	if leans:
		_balance(speed, bend)

	var stops := braking or throttle * speed < -0.03 * top_speed
	var push := 0.0 if stops or absf(speed) > top_speed else throttle
	for corner in _corners:
		var wheel: VehicleWheel3D = corner["wheel"]
		var top: Vector3 = corner["top"]
		if wheel.use_as_steering:
			wheel.steering = atan2(bend * (top.z - turning_line), 1 - bend * top.x)
		wheel.engine_force = push * wheel.get_meta("drive_force")
		# The brake is an impulse for each step.
		wheel.brake = (1.0 if stops else 0.1) * wheel.get_meta("brake_force") * delta
		_show(corner, delta)


## Ray-cast tyres don't slip sideways enough to be steered by their speeds, so this turns the body.
func _skid() -> void:
	var error := 1.2 * _lock / time_scale - angular_velocity.dot(global_basis.y)
	apply_torque(global_basis.y * inertia.y * 30 / time_scale * error)


## The rider leans a two-wheeler to where its weight balances the turn.
func _balance(speed: float, bend: float) -> void:
	var lean := -asin(clampf(global_basis.x.y, -1, 1))
	var rate := -angular_velocity.dot(global_basis.z)
	var error := atan(speed * speed * bend / GRAVITY) - lean
	var frequency := 25 / time_scale
	apply_torque(-global_basis.z * inertia.z * frequency * (frequency * error - 2 * rate))


## The art follows the wheels and doesn't hang from them, since Godot mirrors a wheel's children.
func _show(corner: Dictionary, delta: float) -> void:
	var wheel: VehicleWheel3D = corner["wheel"]
	var knuckle: Node3D = corner["knuckle"]
	var rest: Transform3D = corner["rest"]
	var drop: float = corner["top"].y - wheel.position.y
	var rise: float = (wheel.get_meta("rest_drop") - drop) / wheel.get_meta("drop_share")
	knuckle.transform = rest.rotated_local(Vector3.UP, wheel.steering).translated(Vector3.UP * rise)
	var speed := linear_velocity.dot(global_basis.z)
	corner["tyre"].rotate(corner["tyre"].basis.x.normalized(), speed / wheel.wheel_radius * delta)
