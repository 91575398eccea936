extends "res://examples/top_down/enemies/enemy.gd"
## Shows where it will run, and then runs there.

enum State { CHASING, WINDING_UP, CHARGING }

const RANGE: float = 9.0 * TILE
const CHARGE_SPEED: float = 13.0 * TILE
const SECONDS_TO_WIND_UP: float = 0.6
const SECONDS_TO_REST: float = 0.8
## It slides along a wall that it meets at this angle or less.
const GLANCING_DEGREES: float = 30.0

var state: State = State.CHASING
var aim: Vector2
## From it to where its body first meets a wall, or else to the charge's end.
var shown_path: Vector2
var charge_grade: Health.Grade = Health.Grade.HEAVY
var _left_to_run: float


func _init() -> void:
	art = "wolf"
	hit_points = 5
	speed = 2.5 * TILE


func act(delta: float) -> void:
	var direction: Vector2 = to_hero().normalized()
	if state != State.CHASING:
		state = State.CHARGING
		touch = charge_grade
		_charge(CHARGE_SPEED * delta)
	elif to_hero().length() < RANGE and has_a_clear_line() and fits(direction * TILE):
		wind_up(direction)
	else:
		approach()
	queue_redraw()


func wind_up(direction: Vector2) -> void:
	state = State.WINDING_UP
	waiting = SECONDS_TO_WIND_UP
	aim = direction
	_left_to_run = RANGE
	# Godot finds a contact to 1/256 of the motion, so a second, shorter cast places it.
	shown_path = _free_way(_free_way(aim * RANGE) + aim).limit_length(RANGE)
	squash(Vector2(1.4, 0.7))


func stop() -> void:
	state = State.CHASING
	touch = Health.Grade.LIGHT
	waiting = SECONDS_TO_REST
	squash(Vector2(0.6, 1.3))


func _free_way(motion: Vector2) -> Vector2:
	var wall: KinematicCollision2D = move_and_collide(motion, true)
	return motion if wall == null else wall.get_travel()


func _charge(distance: float) -> void:
	_left_to_run -= distance
	var wall: KinematicCollision2D = move_and_collide(aim * distance)
	if wall != null and _glances_off(wall):
		wall = move_and_collide(wall.get_remainder().slide(wall.get_normal()))
	if _left_to_run <= 0.0 or (wall != null and not _glances_off(wall)):
		stop()


func _glances_off(wall: KinematicCollision2D) -> bool:
	return -aim.dot(wall.get_normal()) <= sin(deg_to_rad(GLANCING_DEGREES)) + 0.001


func _draw() -> void:
	if state == State.WINDING_UP:
		draw_line(Vector2.ZERO, shown_path, Color(1.0, 0.3, 0.2, 0.35), Paths.BODY.x)
