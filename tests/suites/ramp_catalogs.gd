extends "res://ramps.gd"
## Ramps, ladders and springs in a game's own art.

const Art = preload("res://art.gd")

const STEEP = ["............", "..../##\\....", "S../####\\..G", "############", "############"]
const GENTLE = ["............", "S..pP##Qq..G", "############", "############"]
## Polygons around the middle of a cell, in pixels.
const UP = [Vector2(-8, 8), Vector2(8, -8), Vector2(8, 8)]
const NEARLY_UP = [Vector2(-7, 8), Vector2(8, -7), Vector2(8, 8)]
const CEILING = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8)]
const BOX = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
## The source of the first tile that is added to `Art.terrain_set()`.
const ADDED = 2
const LADDER_SCRIPT = """
var entries = 0
func _ready():
	body_entered.connect(func(_body): entries += 1)
"""


## Adds an atlas with one tile of `size` cells, and gives its data.
func _add_tile(tiles, polygon, size = Vector2i.ONE, colour = Color.SADDLE_BROWN):
	var atlas = TileSetAtlasSource.new()
	atlas.texture = Art.texture(size * 16, colour)
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO, size)
	var data = atlas.get_tile_data(Vector2i.ZERO, 0)
	if polygon:
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, polygon)
	return data


func _set_with(polygon, size = Vector2i.ONE, colour = Color.SADDLE_BROWN):
	var tiles = Art.terrain_set()
	_add_tile(tiles, polygon, size, colour)
	return tiles


func _named_tiles():
	var tiles = Art.terrain_set()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "kind")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	for name in ["ladder", "trampoline"]:
		_add_tile(tiles, null).set_custom_data("kind", name)
	return tiles


func _applied(catalog, map, settings = {}):
	var applier = add(MapApplier.new())
	applier.catalog = catalog
	for field in settings:
		applier.set(field, settings[field])
	same(applier.apply(map), OK, "apply")
	await ticks(1)
	return applier


## A level with the solid cells of some rows, in which `tile_of` gives the source and the flips of
## any other cell.
func _painted(tiles, rows, tile_of):
	var level = Node2D.new()
	var layer = add(TileMapLayer.new(), level)
	layer.name = "World"
	layer.owner = level
	layer.tile_set = tiles
	var solid = []
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] == "#":
				solid.append(Vector2i(x, y))
			elif rows[y][x] in tile_of:
				var tile = tile_of[rows[y][x]]
				layer.set_cell(Vector2i(x, y), tile[0], Vector2i.ZERO, tile[1])
	for cell in solid:
		layer.set_cell(cell, 0, Vector2i.ZERO)
	return level


func test_one_ramp_is_found_flipped_and_joined_by_the_ground():
	var tiles = _set_with(UP)
	var map = drawn(STEEP)
	var applier = await _applied(MapResourceCatalog.from_tile_set(tiles), map)
	var ground = applier.get_ground_layer()
	same(ramp_faults(map), [], "the wrong ramps")
	check(ground.collision_enabled, "the tiles' own collision is used")
	same(ground.get_cell_source_id(Vector2i(8, 2)), ADDED, "the ramp down")
	check(ground.is_cell_flipped_h(Vector2i(8, 2)), "it is flipped")
	var patterns = [Vector2i(3, 3), Vector2i(5, 1)].map(
		func(cell): return Art.pattern_of(ground.get_cell_tile_data(cell))
	)
	same(patterns, [0x7f, 0x7c], "the neighbours of the tiles under a ramp and behind one")


func test_a_ramp_that_is_a_pixel_off_collides_as_proven():
	var map = drawn(STEEP)
	var catalog = MapResourceCatalog.from_tile_set(_set_with(NEARLY_UP))
	expect("does not collide exactly as a ramp of its slot does, so merged collision")
	var applier = await _applied(catalog, map)
	same(ramp_faults(map), [], "the wrong ramps")
	check(applier.get_ground_layer().collision_enabled, "the ground keeps its own collision")
	applier.free()
	expect("so the map may not play as it was proven")
	await _applied(catalog, map, {collision_mode = MapApplier.COLLISION_TILES})
	check(ramp_faults(map), "its own collision is not the proven one")


func test_a_large_tile_holds_a_whole_gentle_ramp():
	var size = Vector2i(2, 2)
	var tiles = _set_with([Vector2(-8, -8), Vector2(24, -24), Vector2(24, 8), BOX[3]], size)
	_add_tile(tiles, [Vector2(-8, -24), Vector2(24, -8), Vector2(24, 8), BOX[3]], size)
	var map = drawn(GENTLE)
	var settings = {collision_mode = MapApplier.COLLISION_GENERATED}
	var applier = await _applied(MapResourceCatalog.from_tile_set(tiles), map, settings)
	same(ramp_faults(map), [], "the wrong ramps")
	var cells = applier.find_child("Ramps", true, false).get_used_cells()
	same(sorted(cells), [Vector2i(3, 2), Vector2i(7, 2)], "where the tiles are painted")


func test_the_users_ground_gets_no_other_ramps():
	var sets = [Art.terrain_set(), _set_with(CEILING), _set_with(UP, Vector2i.ONE, Color.AQUA)]
	for tiles in sets:
		var catalog = MapResourceCatalog.from_tile_set(tiles)
		says(catalog.notes, "maps have no slopes")
		expect("the catalog has no whole ramp")
		var applier = dressed({catalog = catalog}, 1, {slope_density = 1.0})
		var before = applier.get_map()
		same(cells_of(before, "/") + cells_of(before, "p"), [], "the ramps that were generated")
		expect('no tile for it: add one to the slot "ramp"')
		same(applier.apply(drawn(STEEP)), ERR_UNCONFIGURED, "a map with ramps")
		same(applier.get_map(), before, "the map that stays")
		applier.free()


func test_a_map_with_ramps_takes_the_ground_that_has_them():
	var tiles = load("res://addons/foothold/art/tiles.tres").duplicate(true)
	var catalog = MapResourceCatalog.from_tile_set(tiles)
	same(catalog.get_slot_entries("under_ramp").size(), 5, "the tiles under the five ramps")
	var of_the_cellar = func(entry): return entry.source_id == 3 or not entry.slot.contains("ramp")
	catalog.entries = catalog.entries.filter(of_the_cellar)
	for map_seed in 4:
		var document = JSON.parse_string(drawn(HILLS).to_json())
		document.seed = map_seed
		var map = MapBlueprint.from_json(JSON.stringify(document))
		var ground = (await _applied(catalog, map)).get_ground_layer()
		same(ground.get_used_cells_by_id(3).size(), ground.get_used_cells().size(), "the cellar's")


func test_generated_collision_follows_a_ramp_that_is_flipped_by_hand():
	var map = drawn(STEEP)
	var applier = await _applied(null, map, {collision_mode = MapApplier.COLLISION_GENERATED})
	var ground = applier.get_ground_layer()
	var ramp = ground.get_cell_atlas_coords(Vector2i(3, 2))
	ground.set_cell(Vector2i(8, 2), 0, ramp)
	await ticks(3)
	check(Vector2i(8, 2) in ramp_faults(map), "the ramp now rises")
	ground.set_cell(Vector2i(8, 2), 0, ramp, TileSetAtlasSource.TRANSFORM_FLIP_H)
	await ticks(3)
	same(ramp_faults(map), [], "the wrong ramps")


func test_a_level_teaches_its_ramps_even_if_they_are_flipped_and_inexact():
	var tiles = _set_with(NEARLY_UP, Vector2i.ONE, Color.AQUA)
	var flipped = [ADDED, TileSetAtlasSource.TRANSFORM_FLIP_H]
	var level = _painted(tiles, ["####\\.......", "############", "############"], {"\\": flipped})
	var catalog = MapResourceCatalog.from_level(level)
	level.free()
	var map = drawn(STEEP)
	var applier = await _applied(catalog, map)
	same(ramp_faults(map), [], "the wrong ramps")
	var ramps = applier.find_child("Ramps", true, false)
	same(ramps.get_used_cells_by_id(ADDED).size(), 4, "the ramp tiles")
	check(not ramps.is_cell_flipped_h(Vector2i(3, 2)), "the ramp up is as it was drawn")


func test_ladder_and_spring_tiles_are_found_by_their_custom_data():
	var tiles = _named_tiles()
	var rows = ["..H.........", "..H....*....", "############", "############"]
	var level = _painted(tiles, rows, {"H": [ADDED, 0], "*": [ADDED + 1, 0]})
	var catalogs = [MapResourceCatalog.from_tile_set(tiles), MapResourceCatalog.from_level(level)]
	level.free()
	for catalog in catalogs:
		var applier = await _applied(catalog, drawn(LADDER, "snappy", CLIMBER))
		var ladders = applier.find_child("Ladders", true, false)
		var springs = applier.find_child("Springs", true, false)
		same(ladders.get_used_cells_by_id(ADDED).size(), 4, "the ladder's tiles")
		same(springs.get_used_cells_by_id(ADDED + 1), [Vector2i(13, 5)], "the spring's tile")
		same(tree.get_nodes_in_group("ladders").map(box_of), [Rect2(7.25, 2, 0.5, 4)], "its area")
		check(bodies_at(Vector2(7.5, 2.1) * TILE), "its top is a platform")
		applier.free()


func test_a_catalog_with_no_ladder_has_that_slot_off():
	var catalog = MapResourceCatalog.from_tile_set(Art.terrain_set())
	same([catalog.is_slot_enabled("ladder"), catalog.is_slot_enabled("spring")], [false, false])
	catalog.set_slot_enabled("spring", true)
	expect("the map has a ladder, so the default one is built")
	await _applied(catalog, drawn(LADDER, "snappy", CLIMBER))
	same(tree.get_nodes_in_group("ladders").size(), 1, "the ladders")


func test_the_users_ladder_scene_is_entered_once_and_its_spring_is_only_a_look():
	var level = _painted(Art.terrain_set(), ["....", "############", "############"], {})
	for group in ["ladders", "springs"]:
		var area = Area2D.new()
		area.collision_mask = 2
		area.add_to_group(group, true)
		add(Sprite2D.new(), area).texture = Art.texture(Vector2i(16, 16))
		var thing = add(Art.boxed(area, Vector2(16, 16), LADDER_SCRIPT).instantiate(), level)
		thing.name = "Wood" if group == "ladders" else "Mushroom"
		thing.position = Vector2(40, 8)
	var catalog = MapResourceCatalog.from_level(level)
	level.free()
	var applier = await _applied(catalog, drawn(LADDER, "snappy", CLIMBER))
	var own = applier.find_child("Area", true, false)
	check(box_of(own).is_equal_approx(Rect2(7.25, 2, 0.5, 4)), "its area is the proven one")
	same(own.get_parent().get_node("Art").get_child_count(), 4, "the pieces that are shown")
	var player = applier.get_player()
	player.position = Vector2(7.5, 6) * TILE
	hold(["up"])
	await ticks(40)
	same(own.entries, 1, "the entries")
	hold([])
	player.position = Vector2(13.5, 6) * TILE
	await until(func(): return player.velocity.y < -20.0 * TILE, 30)
	near(player.velocity.y / TILE, -24.0, 0.001, "the throw")
	await ticks(3)
	var spring = find_all(applier, "FootholdSpring")[0]
	same(spring.get_node("Art").get_child(0).entries, 0, "what the spring's own area saw")
