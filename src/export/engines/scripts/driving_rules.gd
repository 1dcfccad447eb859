## The driving rules of rigmyride, the same in every language. Godot 3 and 4 both read this file.
## Units are SI, and positive is forwards or to the left.

const GRAVITY := 9.81
const CURVE_STEPS := 16


## A curve has evenly spaced values for a lock from -1 (right) to 1 (left).
static func value_at(curve: Array, lock: float) -> float:
	var place: float = (clamp(lock, -1.0, 1.0) + 1) / 2 * (curve.size() - 1)
	var below := int(place)
	var above := int(min(below + 1, curve.size() - 1))
	return curve[below] + (curve[above] - curve[below]) * (place - below)


## The share of full lock that neither slides nor tips the vehicle at this speed.
static func safe_lock(rules: Dictionary, speed: float) -> float:
	if rules["skids"]:
		return float(rules["driving"]["skid_lock"])
	var at_full_lock: float = speed * speed * rules["curvature"].back()
	return rules["cornering"] / at_full_lock if at_full_lock > rules["cornering"] else 1.0


## One step. The controls are throttle, steering and brake, and the motion is the chassis's speed,
## lean and lean_rate. The lock is the previous step's.
static func command_for(
	rules: Dictionary, controls: Dictionary, motion: Dictionary, lock: float, seconds: float
) -> Dictionary:
	var driving: Dictionary = rules["driving"]
	var top := float(rules["top_speed"])
	var speed := float(motion["speed"])
	var throttle := float(controls["throttle"])
	var slowest: float = driving["skid_pace"] * top
	var command := {"speed": 0.0, "pace": 0.0, "drive": 0.0, "braking": 0.0}
	var most: float = seconds / (driving["steering_time"] * rules["time_scale"])
	var wanted: float = controls["steering"] * safe_lock(rules, speed)
	command["lock"] = lock + clamp(wanted - lock, -most, most)

	if controls["brake"] or throttle * speed < -driving["stopping"] * top:
		command["braking"] = 1.0
	elif throttle == 0 and (not rules["skids"] or controls["steering"] == 0):
		command["braking"] = float(driving["idle_brake"])
	else:
		var slip: float = driving["slip"] * top
		var aim: float = throttle * top * (driving["reverse"] if throttle < 0 else 1.0)
		aim = clamp(aim, speed - slip, speed + slip)
		command["drive"] = 1.0
		command["speed"] = aim
		if rules["skids"]:
			command["pace"] = (-1.0 if aim < 0 else 1.0) * max(abs(aim), slowest)

	var curvature := value_at(rules["curvature"], command["lock"])
	command["yaw_rate"] = speed * curvature
	if rules["skids"] and rules["track"] > 0:
		var fastest: float = rules["cornering"] / max(abs(speed), slowest)
		var rate: float = 2 * command["pace"] * command["lock"] / rules["track"]
		command["yaw_rate"] = clamp(rate, -fastest, fastest)
	command["lean_acceleration"] = 0.0
	if rules["leans"]:
		# The rider leans it to where its weight balances the turn.
		var limit := float(driving["lean_limit"])
		var target: float = clamp(atan(speed * speed * curvature / GRAVITY), -limit, limit)
		var frequency: float = float(driving["lean_frequency"]) / rules["time_scale"]
		var damping: float = 2 * driving["lean_damping"] * motion["lean_rate"]
		command["lean_acceleration"] = frequency * (frequency * (target - motion["lean"]) - damping)
	return command


## For each joint, the position or the velocity that the couplings ask of it.
static func targets_of(couplings: Array, joints: int, command: Dictionary) -> Array:
	var sources := {"steering": 1.0, "speed": command["speed"], "pace": command["pace"]}
	var targets := []
	for _joint in range(joints):
		targets.append(0.0)
	for coupling in couplings:
		var source: float = sources.get(coupling["source"], 0.0)
		targets[int(coupling["joint"])] += source * value_at(coupling["curve"], command["lock"])
	return targets


## The curve of a rigid vehicle's path, for a steering geometry that no table was exported for.
static func curvature_curve(limit: float, wheelbase: float) -> Array:
	var curve := []
	for step in range(-CURVE_STEPS, CURVE_STEPS + 1):
		curve.append(tan(limit * step / CURVE_STEPS) / wheelbase if wheelbase > 0 else 0.0)
	return curve


## The angles of a wheel that far to the left, and that far ahead of the turning line.
static func steering_curve(curvatures: Array, left: float, ahead: float) -> Array:
	var curve := []
	for curvature in curvatures:
		curve.append(atan2(curvature * ahead, 1 - curvature * left))
	return curve
