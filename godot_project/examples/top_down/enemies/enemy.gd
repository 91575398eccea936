extends CharacterBody2D
## Walks up to the hero, and hurts by touch. The other enemies begin from this one.

const Health := preload("res://examples/top_down/health.gd")
const Hero := preload("res://examples/top_down/hero.gd")
const Paths := preload("res://examples/top_down/enemies/paths.gd")
const Shot := preload("res://examples/top_down/shot.gd")
const TILE: float = 16.0
const SECONDS_A_PATH: float = 0.25
## How many points of a path it looks ahead for a short cut.
const LOOK_AHEAD: int = 6

var hero: Hero
var paths: Paths
var hit_points: int = 3
var speed: float = 3.0 * TILE
var touch: Health.Grade = Health.Grade.LIGHT
var art: String = "spider"
## It waits this long before it acts, so that nothing hurts as it appears.
var waiting: float = 0.7
var look: AnimatedSprite2D = AnimatedSprite2D.new()
var _path: PackedVector2Array
var _path_age: float = INF


func _ready() -> void:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = Paths.BODY
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = box
	add_child(shape)
	collision_layer = Shot.ENEMIES
	collision_mask = Shot.WALLS
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	look.sprite_frames = load("res://addons/foothold/art/%s.tres" % art)
	look.play(look.sprite_frames.get_animation_names()[0])
	add_child(look)
	squash(Vector2(0.2, 1.8))


func _physics_process(delta: float) -> void:
	_path_age += delta
	waiting -= delta
	if waiting > 0.0:
		return
	look.flip_h = to_hero().x < 0.0
	act(delta)
	if to_hero().length() < Paths.BODY.x:
		hero.hurt(touch)


func act(_delta: float) -> void:
	approach()


func hurt(damage: int) -> void:
	hit_points -= damage
	squash(Vector2(1.4, 0.6))
	if hit_points <= 0:
		queue_free()


## Only the picture changes shape. A scaled body would catch on walls.
func squash(shape: Vector2) -> void:
	look.scale = shape
	create_tween().tween_property(look, "scale", Vector2.ONE, 0.25)


func to_hero() -> Vector2:
	return hero.get_middle() - global_position


func has_a_clear_line() -> bool:
	var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(
		global_position, hero.get_middle(), Shot.WALLS
	)
	return get_world_2d().direct_space_state.intersect_ray(ray).is_empty()


## Whether its whole body can make a move.
func fits(move: Vector2) -> bool:
	return not test_move(global_transform, move)


func approach() -> void:
	if to_hero().length() > Paths.BODY.x / 2.0:
		walk(to_hero() if fits(to_hero()) else _detour())


func walk(toward: Vector2) -> void:
	velocity = toward.normalized() * speed
	move_and_slide()


func fire(shot_velocity: Vector2, grade: Health.Grade) -> void:
	var shot: Shot = Shot.new()
	shot.velocity = shot_velocity
	shot.damage = grade
	shot.position = position
	add_sibling(shot)
	squash(Vector2(0.7, 1.3))


func _detour() -> Vector2:
	# Sums of ticks come out a little short.
	if _path_age >= SECONDS_A_PATH - 0.001:
		_path_age = 0.0
		_path = paths.find(global_position, hero.get_middle())
	for index: int in range(mini(LOOK_AHEAD, _path.size() - 1), 0, -1):
		if fits(_path[index] - global_position):
			_path = _path.slice(index - 1)
			return _path[1] - global_position
	return to_hero() if _path.is_empty() else _path[0] - global_position
