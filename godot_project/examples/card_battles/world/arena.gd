extends RefCounted
## Spawn points that stand close together, whose monsters fight as one group.

const Battle := preload("res://examples/card_battles/rules/battle.gd")
const TILE: float = 16.0
## The widest gap within a group.
const GAP: float = 5.0 * TILE
## How near the player comes before the fight begins.
const REACH: Vector2 = Vector2(6.0, 4.0) * TILE

## From left to right.
var points: Array[SpawnPoint] = []


## Registers a spawn point that is right of the others, if it belongs here.
func take(point: SpawnPoint) -> bool:
	var is_near: bool = points.is_empty() or _is_next_to(points[-1], point)
	if is_near and points.size() < Battle.MOST_MONSTERS:
		points.append(point)
	return point in points


func get_enemy_ids() -> PackedStringArray:
	return points.map(func(point: SpawnPoint) -> String: return point.enemy_id)


func get_bounds() -> Rect2:
	var ends: Rect2 = Rect2(points[0].global_position, Vector2.ZERO)
	ends = ends.expand(points[-1].global_position)
	return ends.grow_individual(REACH.x, REACH.y, REACH.x, REACH.y)


func _is_next_to(one: SpawnPoint, other: SpawnPoint) -> bool:
	return one.global_position.distance_to(other.global_position) <= GAP
