extends "res://examples/top_down/enemies/enemy.gd"
## Keeps its distance, and fires along a clear line.

const NEAREST: float = 4.0 * TILE
const SHOT_SPEED: float = 7.0 * TILE

var farthest: float = 9.0 * TILE
var seconds_a_shot: float = 1.5
var reloading: float = 0.0


func _init() -> void:
	art = "ghost"
	speed = 2.5 * TILE


func act(delta: float) -> void:
	reloading -= delta
	if to_hero().length() > farthest or not has_a_clear_line():
		approach()
	elif reloading <= 0.0:
		reloading = seconds_a_shot
		attack()
	elif to_hero().length() < NEAREST:
		_retreat()


func attack() -> void:
	fire(to_hero().normalized() * SHOT_SPEED, Health.Grade.LIGHT)


## Cornered, it stays where it is.
func _retreat() -> void:
	for degrees: float in [0.0, 45.0, -45.0]:
		var away: Vector2 = -to_hero().normalized().rotated(deg_to_rad(degrees))
		if fits(away * TILE / 2.0):
			walk(away)
			return
