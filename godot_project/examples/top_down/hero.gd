extends FootholdWalker
## The addon's walker, with hearts, a gun, a skill and bombs.

signal died
signal bomb_laid

const Health := preload("res://examples/top_down/health.gd")
const Pockets := preload("res://examples/top_down/pockets.gd")
const Shot := preload("res://examples/top_down/shot.gd")
const SECONDS_A_SHOT: float = 0.25
const SECONDS_OF_GRACE: float = 1.0
const SHOT_SPEED: float = 240.0
const SHOTS_IN_A_RING: int = 16

var health: Health = Health.new()
var pockets: Pockets = Pockets.new()
var _facing: Vector2 = Vector2.RIGHT
var _reloading: float = 0.0
var _grace: float = 0.0


func _physics_process(delta: float) -> void:
	_reloading -= delta
	_grace -= delta
	modulate.a = 0.4 if _grace > 0.0 and fmod(_grace, 0.2) < 0.1 else 1.0
	if velocity != Vector2.ZERO:
		_facing = velocity.normalized()
	if _reloading > 0.0:
		return
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		shoot(get_middle().direction_to(get_global_mouse_position()))
	elif Input.is_physical_key_pressed(KEY_SPACE) or Input.is_joy_button_pressed(0, JOY_BUTTON_A):
		shoot(_facing)


func _unhandled_input(event: InputEvent) -> void:
	if _is_press_of(event, KEY_E, JOY_BUTTON_X) and pockets.spend("bomb"):
		bomb_laid.emit()
	elif _is_press_of(event, KEY_Q, JOY_BUTTON_Y) and pockets.spend("skill_charge"):
		for index: int in SHOTS_IN_A_RING:
			shoot(Vector2.from_angle(TAU * index / SHOTS_IN_A_RING), 3)


func get_middle() -> Vector2:
	return global_position - Vector2(0.0, body_size.y * tile_size.y / 2.0)


func shoot(direction: Vector2, damage: int = 1) -> void:
	_reloading = SECONDS_A_SHOT
	var shot: Shot = Shot.new()
	shot.velocity = direction * SHOT_SPEED
	shot.prey = Shot.ENEMIES
	shot.damage = damage
	shot.position = get_middle()
	add_sibling(shot)


func hurt(grade: Health.Grade) -> void:
	if _grace > 0.0 or health.halves == 0:
		return
	_grace = SECONDS_OF_GRACE
	health.take(grade)
	if health.halves == 0:
		died.emit()


func _is_press_of(event: InputEvent, key: Key, button: JoyButton) -> bool:
	if not event.is_pressed() or event.is_echo():
		return false
	if event is InputEventKey:
		return (event as InputEventKey).physical_keycode == key
	return (
		event is InputEventJoypadButton and (event as InputEventJoypadButton).button_index == button
	)
