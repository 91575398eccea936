extends RefCounted
## Makes small tile sets and scenes, as a game's own would be.

## Clockwise from the top, so that even ones are sides.
const PEERING = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const OFFSETS = [
	Vector2i(0, -1),
	Vector2i(1, -1),
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
]
const MATCHED = {
	TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES: 0xff,
	TileSet.TERRAIN_MODE_MATCH_CORNERS: 0xaa,
	TileSet.TERRAIN_MODE_MATCH_SIDES: 0x55,
}
const FULL = Rect2(0, 0, 1, 1)
const PLANK = Rect2(0, 0, 1, 0.25)
## It keeps to its patrol bounds, at 2 tiles a second.
const PATROLLER = """
@export var pixels_a_second = 32.0
var direction = 1.0
func _ready():
	body_entered.connect(func(body): if body.has_method("take_hit"): body.take_hit(self))
	collision_mask = 2
func _physics_process(delta):
	var bounds = get_meta("patrol_bounds") + Vector2(6, -6)
	var next = global_position.x + direction * pixels_a_second * delta
	global_position.x = clampf(next, bounds.x, bounds.y)
	if minf(global_position.x - bounds.x, bounds.y - global_position.x) < 0.01:
		direction = -direction
"""


static func texture(size, colour = Color.SADDLE_BROWN):
	var image = Image.create(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(colour)
	return ImageTexture.create_from_image(image)


## With no tiles yet, and a physics layer for each entry of `layers`.
static func empty_set(size = Vector2i(16, 16), layers = [1]):
	var tiles = TileSet.new()
	tiles.tile_size = size
	for index in layers.size():
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(index, layers[index])
	return tiles


## Adds a source with a row of tiles, and gives their data.
static func add_row(tiles, count, source_id = -1, colour = Color.SADDLE_BROWN):
	var atlas = TileSetAtlasSource.new()
	atlas.texture = texture(tiles.tile_size * Vector2i(count, 1), colour)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, source_id)
	var row = []
	for x in count:
		atlas.create_tile(Vector2i(x, 0))
		row.append(atlas.get_tile_data(Vector2i(x, 0), 0))
	return row


## `part` is in tiles, from the cell's top left corner.
static func add_shape(tiles, data, part = FULL, one_way = false, layer = 0):
	var box = Rect2(
		(part.position - Vector2(0.5, 0.5)) * Vector2(tiles.tile_size),
		part.size * Vector2(tiles.tile_size)
	)
	var corners = [
		box.position,
		Vector2(box.end.x, box.position.y),
		box.end,
		Vector2(box.position.x, box.end.y)
	]
	data.add_collision_polygon(layer)
	data.set_collision_polygon_points(layer, 0, corners)
	data.set_collision_polygon_one_way(layer, 0, one_way)


## Clears each corner that lacks one of its sides.
static func tidied(pattern):
	return pattern & (0x55 | (((pattern << 1) & (pattern >> 1 | pattern << 7)) & 0xff))


static func pattern_of(data):
	var pattern = 0
	for bit in 8:
		if (
			data.is_valid_terrain_peering_bit(PEERING[bit])
			and data.get_terrain_peering_bit(PEERING[bit]) != -1
		):
			pattern |= 1 << bit
	return pattern


## A whole terrain in source 0, and three one-way tiles on the last physics layer in source 1.
static func terrain_set(mode = 0, size = Vector2i(16, 16), layers = [1]):
	var tiles = empty_set(size, layers)
	tiles.add_terrain_set()
	tiles.set_terrain_set_mode(0, mode)
	tiles.add_terrain(0)
	tiles.set_terrain_name(0, 0, "Earth")
	var patterns = {}
	for pattern in 256:
		patterns[tidied(pattern) & MATCHED[mode]] = true
	var row = add_row(tiles, patterns.size())
	for pattern in patterns:
		var data = row.pop_front()
		data.terrain_set = 0
		data.terrain = 0
		for bit in range(8).filter(func(bit): return pattern & 1 << bit):
			data.set_terrain_peering_bit(PEERING[bit], 0)
		if layers:
			add_shape(tiles, data)
	if layers:
		for data in add_row(tiles, 3):
			add_shape(tiles, data, PLANK, true, layers.size() - 1)
	return tiles


static func packed(root):
	root.name = root.get_class()
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## A scene with a box around its origin, as most games have it.
static func boxed(root, size, source = "", one_way = false):
	var shape = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	shape.one_way_collision = one_way
	root.add_child(shape)
	if source:
		var script = GDScript.new()
		script.source_code = "extends %s\n%s" % [root.get_class(), source]
		script.reload()
		root.set_script(script)
	return packed(root)


## A scene that only draws, in a group.
static func picture(size, group):
	var sprite = Sprite2D.new()
	sprite.texture = texture(size)
	sprite.add_to_group(group, true)
	return packed(sprite)


static func patroller():
	return boxed(Area2D.new(), Vector2(12, 10), PATROLLER)
