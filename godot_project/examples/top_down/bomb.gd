extends Node2D
## Blinks for a while, and then goes off.

signal exploded(at: Vector2, radius: float)

const Icons := preload("res://examples/top_down/icons.gd")
const FUSE_SECONDS: float = 1.2
const FLASH_SECONDS: float = 0.2
const RADIUS: float = 36.0

var _age: float = 0.0


func _physics_process(delta: float) -> void:
	var was_ticking: bool = _age < FUSE_SECONDS
	_age += delta
	queue_redraw()
	if was_ticking and _age >= FUSE_SECONDS:
		exploded.emit(global_position, RADIUS)
	elif _age > FUSE_SECONDS + FLASH_SECONDS:
		queue_free()


func _draw() -> void:
	if _age >= FUSE_SECONDS:
		draw_circle(Vector2.ZERO, RADIUS, Color(1.0, 0.85, 0.4, 0.7))
		return
	var icon: Texture2D = Icons.of("bomb")
	draw_texture(icon, -icon.get_size() / 2.0, Color.RED if fmod(_age, 0.3) < 0.1 else Color.WHITE)
