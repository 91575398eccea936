extends RefCounted
## Paints levels as an author would by hand, in a tile set with no terrains that is drawn here.

const Art = preload("res://art.gd")

const SIDE = 16
## Each kind of ground has three rows of the atlas: edges and a fill in three columns, and then two
## variants of the top, a second fill, and the rock that lies deeper down.
const GROUNDS = {
	"#": [Color("62b04a"), Color("8a5a3b")],
	"%": [Color("f0d488"), Color("c79a55")],
	"@": [Color("f2f7ff"), Color("6f7fa0")],
}
const ROCK_DEPTH = 3
const PLANKS = [Vector2i(0, 9), Vector2i(1, 9), Vector2i(2, 9)]
const SPIKES = Vector2i(3, 9)
const FLOWER = Vector2i(0, 10)
const VINE = Vector2i(1, 10)
const SKY = Vector2i(2, 10)
const CLOUD = Vector2i(3, 10)
## The top left of its two columns and three rows.
const TREE = Vector2i(0, 11)


## Options: `is_outlined` gives the fill no collision, `has_one_way_tops` gives only the tops some.
static func tile_set(options = {}):
	var tiles = Art.empty_set(Vector2i(SIDE, SIDE), [1, 8])
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(_drawn())
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	for y in 14:
		for x in 5:
			var at = Vector2i(x, y)
			atlas.create_tile(at)
			var data = atlas.get_tile_data(at, 0)
			var is_fill = (y % 3 == 1 and x in [1, 3, 4]) or (y % 3 == 2 and x > 2)
			if at in PLANKS:
				Art.add_shape(tiles, data, Art.PLANK, true)
			elif at == SPIKES:
				Art.add_shape(tiles, data, Rect2(0.1, 0.5, 0.8, 0.5), false, 1)
			elif y < 9 and options.get("has_one_way_tops"):
				if y % 3 == 0:
					Art.add_shape(tiles, data, Art.PLANK, true)
			elif y < 9 and not (is_fill and options.get("is_outlined")):
				Art.add_shape(tiles, data)
	return tiles


## Rows have # % @ for grounds, = planks, ^ spikes, f a flower, v a vine, and T at a tree's foot.
## Options: those of `tile_set()`, `is_flipped` for right edges that are left ones, and `has_sky`.
static func level(rows, options = {}):
	var root = Node2D.new()
	root.name = "Level"
	var tiles = options.get("tile_set", tile_set(options))
	var layers = {}
	for name in ["Sky", "Plants", "Ground", "Spikes"]:
		layers[name] = TileMapLayer.new()
		layers[name].tile_set = tiles
		layers[name].position = options.get("corner", Vector2.ZERO)
		add(root, layers[name], name)
	layers.Spikes.add_to_group("spikes", true)
	for y in rows.size():
		for x in rows[y].length():
			_paint(layers, rows, Vector2i(x, y), options)
	return root


static func add(parent, node, name, position = null):
	node.name = name
	if position != null:
		node.position = position
	parent.add_child(node, true)
	node.owner = parent.owner if parent.owner else parent
	return node


static func symbol_at(rows, cell):
	if cell.y < 0:
		return "."
	return rows[mini(cell.y, rows.size() - 1)][clampi(cell.x, 0, rows[0].length() - 1)]


## The middle of the bottom of each cell that has a symbol.
static func feet_of(rows, symbol):
	var feet = []
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] == symbol:
				feet.append(Vector2(x + 0.5, y + 1) * SIDE)
	return feet


## The author's rule. `variant` is 0 for the plain tile. Gives the place in the atlas and the flips.
static func ground_tile(rows, cell, variant = 0, is_flipped = false):
	var is_ground = func(step): return symbol_at(rows, cell + step) in GROUNDS
	var depth = 0
	while depth < 9 and is_ground.call(Vector2i(0, -depth - 1)):
		depth += 1
	var x = 0 if not is_ground.call(Vector2i.LEFT) else 1 if is_ground.call(Vector2i.RIGHT) else 2
	var y = 0 if depth == 0 else 1 if is_ground.call(Vector2i.DOWN) else 2
	var at = Vector2i(x, y)
	if at == Vector2i(1, 1) and depth >= ROCK_DEPTH:
		at = Vector2i(4, 1)
	elif at == Vector2i(1, 0) and variant > 0:
		at.x = 2 + variant
	elif at == Vector2i(1, 1) and variant == 1:
		at.x = 3
	var flips = TileSetAtlasSource.TRANSFORM_FLIP_H if is_flipped and x == 2 else 0
	if flips:
		at.x = 0
	return [at + Vector2i(0, 3 * GROUNDS.keys().find(symbol_at(rows, cell))), flips]


## Rows of a generated stage, as a long level that nobody has to type.
static func rows_of(map):
	var rows = []
	for row in map.to_text().split("\n", false):
		var symbols = Array(row.split("")).map(
			func(symbol): return symbol if symbol in "#=^" else "."
		)
		rows.append("".join(symbols))
	return rows


static func _paint(layers, rows, cell, options):
	var symbol = symbol_at(rows, cell)
	var roll = absi(hash(cell))
	if options.get("has_sky"):
		layers.Sky.set_cell(cell, 0, CLOUD if cell.y == 1 and cell.x % 7 == 3 else SKY)
	if symbol in GROUNDS:
		var variant = [0, 0, 0, 1, 2][roll % 5]
		var tile = ground_tile(rows, cell, variant, options.get("is_flipped", false))
		layers.Ground.set_cell(cell, 0, tile[0], tile[1])
	elif symbol == "=":
		var ends = [-1, 1].map(func(x): return symbol_at(rows, cell + Vector2i(x, 0)) != "=")
		layers.Ground.set_cell(cell, 0, PLANKS[0 if ends[0] else 2 if ends[1] else 1])
	elif symbol == "^":
		layers.Spikes.set_cell(cell, 0, SPIKES)
	elif symbol in "fv":
		layers.Plants.set_cell(cell, 0, FLOWER if symbol == "f" else VINE)
	elif symbol == "T":
		for part in 6:
			var step = Vector2i(part % 2, part >> 1)
			layers.Plants.set_cell(cell + step - Vector2i(0, 2), 0, TREE + step)


static func _drawn():
	var image = Image.create(5 * SIDE, 14 * SIDE, false, Image.FORMAT_RGBA8)
	var box = func(at, x, y, width, height, colour):
		image.fill_rect(Rect2i(at * SIDE + Vector2i(x, y), Vector2i(width, height)), colour)
	for kind in GROUNDS.size():
		for index in 15:
			var at = Vector2i(index % 5, floori(index / 5.0))
			_draw_ground(box, at + Vector2i(0, 3 * kind), at, GROUNDS.values()[kind])
	for at in PLANKS:
		box.call(at, 0, 0, 16, 5, Color("d9a35f"))
		box.call(at, 0, 4, 16, 1, Color("7a4a2b"))
		box.call(at, [2, 7, 12][at.x], 1, 2, 7 if at.x != 1 else 2, Color("7a4a2b"))
	for row in 8:
		for x in [4, 12]:
			box.call(SPIKES, x - 1 - (row >> 1) + 1, 8 + row, 1 + row - row % 2, 1, Color("dde3ea"))
	box.call(FLOWER, 7, 10, 2, 6, Color("3f8a3a"))
	box.call(FLOWER, 5, 6, 6, 4, Color("f06292"))
	box.call(FLOWER, 7, 7, 2, 2, Color("fff3b0"))
	box.call(VINE, 7, 0, 2, 13, Color("3f8a3a"))
	box.call(VINE, 5, 5, 6, 2, Color("62b04a"))
	box.call(SKY, 0, 0, 32, 16, Color("a9dcf2"))
	box.call(CLOUD, 1, 7, 14, 5, Color.WHITE)
	box.call(CLOUD, 4, 4, 7, 4, Color.WHITE)
	box.call(TREE, 13, 26, 6, 22, Color("6b4226"))
	for ring in 4:
		box.call(TREE, 2 + 2 * ring, 10 - 3 * ring, 28 - 4 * ring, 14 + 5 * ring, Color("2f7d45"))
	box.call(TREE, 8, 6, 9, 5, Color("4aa35a"))
	return image


static func _draw_ground(box, at, part, colours):
	var earth = colours[1].darkened(0.25) if part == Vector2i(4, 1) else colours[1]
	var rim = colours[1].darkened(0.5)
	box.call(at, 0, 0, 16, 16, earth)
	box.call(at, 3 + part.x, 10, 2, 2, earth.lightened(0.12))
	box.call(at, 11, 6 + part.x, 2, 1, earth.darkened(0.15))
	if part.y == 0:
		box.call(at, 0, 0, 16, 4, colours[0])
		box.call(at, 2 * part.x + 1, 4, 4, 2, colours[0])
	if part.x in [0, 2]:
		box.call(at, 15 * (part.x >> 1), 0, 1, 16, rim)
	if part.y == 2:
		box.call(at, 0, 15, 16, 1, rim)
