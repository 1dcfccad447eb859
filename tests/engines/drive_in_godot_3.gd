extends SceneTree
# Builds the exported scene's vehicle from Godot 3's classes, and drives it by rig_vehicle.gd's rules.

var body = VehicleBody.new()
var numbers = {}
var wheels = []
var frame = 0
var results = []


func _initialize():
	var ground = StaticBody.new()
	var floor_shape = CollisionShape.new()
	floor_shape.shape = BoxShape.new()
	floor_shape.shape.extents = Vector3(60, 1, 60)
	ground.translation.y = -1
	ground.add_child(floor_shape)
	root.add_child(ground)

	var file = File.new()
	file.open("res://scene.json", File.READ)
	var parts = parse_json(file.get_as_text())
	for part in parts:
		if part.has("mass"):
			numbers = part
	# Godot 3 has its centre of mass at the origin.
	var center = _vector(numbers.center_of_mass, 0)
	for part in parts:
		if part.has("points"):
			var points = []
			for start in range(0, part.points.size(), 3):
				points.append(_vector(part.points, start) - center)
			var hull = CollisionShape.new()
			hull.shape = ConvexPolygonShape.new()
			hull.shape.points = PoolVector3Array(points)
			hull.shape.margin = 0.001
			body.add_child(hull)
		if part.has("wheel_radius"):
			var wheel = VehicleWheel.new()
			for key in part:
				if key != "transform":
					wheel.set(key, part[key])
			wheel.translation = _vector(part.transform, 9) - center
			body.add_child(wheel)
			wheels.append([wheel, part])
	body.mass = numbers.mass
	body.can_sleep = false
	body.translation = center
	root.add_child(body)


func _vector(values, start):
	return Vector3(values[start], values[start + 1], values[start + 2])


func _iteration(_delta):
	frame += 1
	var axes = body.transform.basis
	var speed = body.linear_velocity.dot(axes.z)
	var lock = clamp((frame - 480) / 60.0, 0, 0.5)
	var bend = 0.0
	if numbers.skid_steering:
		var error = 1.2 * lock / numbers.time_scale - body.angular_velocity.dot(axes.y)
		body.add_torque(axes.y * numbers.inertia[1] * 30 / numbers.time_scale * error)
	else:
		bend = lock * min(tan(numbers.steering_limit) / numbers.wheelbase, 4.9 / max(speed * speed, 0.001))
	if numbers.leans:
		var error = atan(speed * speed * bend / 9.81) + asin(axes.x.y)
		var frequency = 25 / numbers.time_scale
		var push = frequency * (frequency * error + 2 * body.angular_velocity.dot(axes.z))
		body.add_torque(-axes.z * numbers.inertia[2] * push)
	for pair in wheels:
		var top = _vector(pair[1].transform, 9)
		if pair[1].use_as_steering:
			pair[0].steering = atan2(bend * (top.z - numbers.turning_line), 1 - bend * top.x)
		pair[0].engine_force = pair[1]["metadata/drive_force"] if frame > 240 and speed < 3 else 0

	if frame % 240 == 0:
		var origin = body.transform.xform(-_vector(numbers.center_of_mass, 0))
		results.append([origin.x, origin.y, origin.z, axes.y.y])
	if frame == 720:
		print("RESULT ", to_json(results))
		quit()
