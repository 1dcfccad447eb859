extends Node3D
## Paves the ground, and follows the vehicle with the camera. The arrow keys drive.

@onready var _vehicle: VehicleBody3D = $vehicle
@onready var _camera: Camera3D = $camera
@onready var _length: float = _vehicle.get("length")


func _ready() -> void:
	var squares := Image.create(2, 2, false, Image.FORMAT_RGB8)
	squares.fill(Color(0.49, 0.53, 0.57))
	squares.set_pixel(0, 0, Color(0.43, 0.47, 0.51))
	squares.set_pixel(1, 1, Color(0.43, 0.47, 0.51))
	var paving := StandardMaterial3D.new()
	paving.albedo_texture = ImageTexture.create_from_image(squares)
	paving.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	paving.uv1_scale = Vector3(200, 200, 1)
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 400 * _length
	plane.material = paving
	var ground := MeshInstance3D.new()
	ground.mesh = plane
	add_child(ground)

	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.79, 0.85, 0.91)
	_camera.position = Vector3(1, 0.6, -1.3) * _length


func _process(delta: float) -> void:
	var behind := _vehicle.position + (Vector3(0, 0.4, 0) - 1.5 * _vehicle.basis.z) * _length
	_camera.position = _camera.position.lerp(behind, 1 - exp(-3 * delta))
	_camera.look_at(_vehicle.position)
