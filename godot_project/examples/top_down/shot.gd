extends Node2D
## Flies straight, and hurts the first thing that it meets.

const Health := preload("res://examples/top_down/health.gd")
const WALLS: int = 1
const HERO: int = 2
const ENEMIES: int = 4
const SECONDS_TO_LIVE: float = 3.0

var velocity: Vector2
## The physics layer of what it is meant for.
var prey: int = HERO
## A grade for the hero, and hit points for an enemy.
var damage: int = Health.Grade.LIGHT
var _age: float = 0.0


func _physics_process(delta: float) -> void:
	var next: Vector2 = global_position + velocity * delta
	var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(
		global_position, next, WALLS | prey
	)
	ray.hit_from_inside = true
	var met: Object = get_world_2d().direct_space_state.intersect_ray(ray).get("collider")
	global_position = next
	_age += delta
	if met != null or _age > SECONDS_TO_LIVE:
		queue_free()
	if met is FootholdObstacle and prey == ENEMIES:
		(met as FootholdObstacle).hit()
	elif met != null and met.has_method("hurt"):
		met.call("hurt", damage)


func _draw() -> void:
	draw_circle(Vector2.ZERO, 3.0, Color("1b1426"))
	draw_circle(Vector2.ZERO, 2.0, Color("f0584f") if prey == HERO else Color("9fd8f0"))
