extends "res://examples/top_down/enemies/shooter.gd"
## Takes aim for a while before it fires. Stepping behind cover cancels the shot.

const SECONDS_TO_AIM: float = 0.9

## The seconds until it fires, while it aims.
var aiming: float = 0.0


func _init() -> void:
	super()
	art = "shambler"
	farthest = 12.0 * TILE
	seconds_a_shot = 2.0


func act(delta: float) -> void:
	queue_redraw()
	if aiming <= 0.0:
		super(delta)
	elif not has_a_clear_line():
		aiming = 0.0
	else:
		aiming -= delta
		if aiming <= 0.0:
			fire(to_hero().normalized() * 2.5 * SHOT_SPEED, Health.Grade.MEDIUM)


func attack() -> void:
	aiming = SECONDS_TO_AIM


func _draw() -> void:
	if aiming > 0.0:
		draw_line(Vector2.ZERO, to_hero(), Color(1.0, 0.3, 0.3, 1.0 - aiming * 0.8), 0.6)
