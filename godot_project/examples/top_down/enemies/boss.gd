extends "res://examples/top_down/enemies/charger.gd"
## A charger that ends each charge with a ring of shots.

const SHOTS_IN_A_RING: int = 10


func _init() -> void:
	super()
	art = "ogre"
	hit_points = 30
	charge_grade = Health.Grade.CRUSHING


func stop() -> void:
	for index: int in SHOTS_IN_A_RING:
		fire(aim.rotated(TAU * index / SHOTS_IN_A_RING) * 5.0 * TILE, Health.Grade.LIGHT)
	super()
