extends SceneTree
# Builds an exported scene with its own script, and reports its state after each stage of a drive.

var body
var stages = []
var frames = 0
var report = {"unknown": [], "stages": []}


func _initialize():
	var ground = StaticBody.new()
	var plane = CollisionShape.new()
	plane.shape = PlaneShape.new()
	ground.add_child(plane)
	root.add_child(ground)

	var file = File.new()
	file.open("res://job.json", File.READ)
	var job = parse_json(file.get_as_text())
	var made = {}
	for part in job["parts"]:
		var object = ClassDB.instance(part["type"])
		if object is Node:
			object.name = part["name"]
		for property in part["properties"]:
			_assign(object, property[0], property[1], made)
		made[part["name"]] = object
		if part["parent"] == null and object is VehicleBody:
			body = object
		elif part["parent"] != null:
			(body if part["parent"] == "." else made[part["parent"]]).add_child(object)
	stages = job["stages"]
	for key in job["before"]:
		body.set(key, str2var(job["before"][key]))
	root.add_child(body)
	for key in job["after"]:
		body.set(key, str2var(job["after"][key]))


func _assign(object, key, text, made):
	if key == "script":
		object.set_script(load("res://rig_vehicle.gd"))
	elif key == "shape":
		object.shape = made[text.split('"')[1]]
		object.shape.margin = 0.001
	elif key.begins_with("metadata/"):
		object.set_meta(key.trim_prefix("metadata/"), str2var(text))
	elif key in object:
		object.set(key, str2var(text))
	else:
		report["unknown"].append(key)


func _iteration(delta):
	if stages.empty():
		return
	var stage = stages[0]
	if frames == 0:
		for key in stage["set"]:
			body.set(key, stage["set"][key])
	# Godot 3 takes the inertia from the hulls, and the script has to know the one that acts.
	var inverse = PhysicsServer.body_get_direct_state(body.get_rid()).inverse_inertia
	if inverse.x > 0:
		body.inertia = Vector3.ONE / inverse
	body.add_central_force(body.transform.basis.z * body.mass * stage["pull"])
	frames += 1
	if frames * delta < stage["seconds"]:
		return
	frames = 0
	stages.pop_front()
	report["stages"].append(_state())
	if stages.empty():
		print("RESULT ", to_json(report))
		quit()


func _state():
	var axes = body.transform.basis
	var wheels = {}
	for wheel in body.get_children():
		if wheel is VehicleWheel:
			var art = body.get_node("art")
			var hub = art.find_node(wheel.name, true, false).global_transform.origin
			var knuckle = art.find_node(wheel.get_meta("knuckle"), true, false)
			var axle = axes.inverse() * knuckle.global_transform.basis.x
			wheels[wheel.name] = {
				"steering": wheel.steering,
				"shown_steering": atan2(-axle.z, axle.x),
				"shown_height": hub.y,
			}
	return {
		"art": _list(body.get_node("art").global_transform.origin),
		"origin": _list(body.translation),
		"center_of_mass": _list(body.center_of_mass),
		"speed": body.linear_velocity.dot(axes.z),
		"yaw_rate": body.angular_velocity.y,
		"lean": -asin(axes.x.y),
		"wheels": wheels,
	}


func _list(vector):
	return [vector.x, vector.y, vector.z]
