extends "res://runs.gd"
## What the tests of ramps, ladders and springs share.

const HILLS = [
	"..........................................",
	"..........................................",
	"........./##\\.............................",
	"......../####\\..........pP##Qq............",
	"..S..../######\\.......pP######Qq........G.",
	"##########################################",
	"##########################################",
]
const LADDER = [
	"....................",
	"....................",
	"......=T=...........",
	".......H............",
	".......H.==.........",
	"..S....H.....*....G.",
	"####################",
]
## The height of each ramp's surface, at its left side and at its right.
const HEIGHTS = {
	"/": [0.0, 1.0],
	"\\": [1.0, 0.0],
	"p": [0.0, 0.5],
	"P": [0.5, 1.0],
	"Q": [1.0, 0.5],
	"q": [0.5, 0.0]
}
const CLIMBER = {climb_speed = 5.0, spring_speed = 24.0}


## The first shape of an area, in tiles.
func box_of(area):
	var shape = area.shape_owner_get_shape(area.get_shape_owners()[0], 0)
	var place = area.global_transform * area.shape_owner_get_transform(area.get_shape_owners()[0])
	var box = place * shape.get_rect()
	return Rect2(box.position / TILE, box.size / TILE)


## The ramps of a map whose surface in the world is not the proven one. `corner` is in pixels.
func ramp_faults(map, corner = Vector2.ZERO):
	var faults = []
	var space = world.get_world_2d().direct_space_state
	for symbol in HEIGHTS:
		for cell in cells_of(map, symbol):
			for along in [0.02, 0.5, 0.98]:
				var height = lerpf(HEIGHTS[symbol][0], HEIGHTS[symbol][1], along)
				var point = corner + (Vector2(cell) + Vector2(along, 1.0 - height)) * TILE
				var reach = Vector2(0, TILE / 2.0)
				var hit = space.intersect_ray(
					PhysicsRayQueryParameters2D.create(point - reach, point + reach, 1)
				)
				if not hit or hit.position.distance_to(point) > 0.05:
					faults.append(cell)
	return faults
