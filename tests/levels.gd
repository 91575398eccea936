@tool
extends RefCounted
## A small hand-made level. Places are in tiles, and the player starts at (2.5, 10).

const Art = preload("res://art.gd")
const TILE = 16.0

var root = Node2D.new()
var layer = TileMapLayer.new()
var player = CharacterBody2D.new()
var tiles = Art.empty_set(Vector2i(16, 16), [1, 4])
var _unused = Art.add_row(tiles, 12, 0)


## With no place for the goal, it has none.
func _init(goal = null):
	layer.name = "Ground"
	layer.tile_set = tiles
	root.add_child(layer)
	player.collision_layer = 2
	put(player, "Player", Vector2(2.5, 10))
	if goal != null:
		put(Marker2D.new(), "Goal", goal)


func put(node, name, place):
	node.name = name
	node.position = place * TILE
	root.add_child(node, true)
	return node


## A polygon from the x and the y of each corner in turn.
func polygon(numbers, one_way = false, body = StaticBody2D.new()):
	var shape = CollisionPolygon2D.new()
	shape.polygon = _corners(numbers, Vector2.ZERO)
	shape.one_way_collision = one_way
	body.add_child(shape)
	return put(body, "Shape", Vector2.ZERO)


func box(x, y, width, height, body = StaticBody2D.new()):
	return polygon([x, y, x + width, y, x + width, y + height, x, y + height], false, body)


func shaped(shape, place, body = StaticBody2D.new()):
	var holder = CollisionShape2D.new()
	holder.shape = shape
	body.add_child(holder)
	return put(body, "Shape", place)


func coin(x, y):
	put(Marker2D.new(), "Coin", Vector2(x, y)).add_to_group("collectibles", true)


## Adds a tile whose corners are counted from its top left, and gives its place in the atlas.
func tile(numbers = [0, 0, 1, 0, 1, 1, 0, 1], one_way = false, physics_layer = 0):
	var data = _unused.pop_back()
	if numbers:
		data.add_collision_polygon(physics_layer)
		data.set_collision_polygon_points(physics_layer, 0, _corners(numbers, Vector2(0.5, 0.5)))
		data.set_collision_polygon_one_way(physics_layer, 0, one_way)
	return Vector2i(_unused.size(), 0)


func set_data(atlas_coords, name, value):
	tiles.add_custom_data_layer()
	var index = tiles.get_custom_data_layers_count() - 1
	tiles.set_custom_data_layer_name(index, name)
	tiles.set_custom_data_layer_type(index, typeof(value))
	tiles.get_source(0).get_tile_data(atlas_coords, 0).set_custom_data(name, value)


func paint(atlas_coords, x, y, width = 1, height = 1, alternative = 0):
	for column in range(x, x + width):
		for row in range(y, y + height):
			layer.set_cell(Vector2i(column, row), 0, atlas_coords, alternative)


static func with_script(node, source):
	var script = GDScript.new()
	script.source_code = "extends %s\n%s" % [node.get_class(), source]
	script.reload()
	node.set_script(script)
	return node


func _corners(numbers, origin):
	var corners = PackedVector2Array()
	for index in range(0, numbers.size(), 2):
		corners.append((Vector2(numbers[index], numbers[index + 1]) - origin) * TILE)
	return corners
