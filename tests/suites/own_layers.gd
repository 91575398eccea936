extends "res://suite.gd"

const Art = preload("res://art.gd")


func _layer(tiles, parent = world):
	var layer = add(TileMapLayer.new(), parent)
	layer.tile_set = tiles
	if tiles:
		for cell in [Vector2i(8, 2), Vector2i(9, 12), Vector2i(-5, 3)]:
			layer.set_cell(cell, 0, Vector2i(4, 0), TileSetAtlasSource.TRANSFORM_FLIP_H)
	return layer


func _state(layer):
	var describe = func(cell):
		return [cell, layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell)]
	return [sorted(layer.get_used_cells()).map(describe), layer.tile_set, layer.collision_enabled]


func test_it_paints_under_any_parent_and_clear_restores():
	var parent = add(Node2D.new())
	parent.transform = Transform2D(0, Vector2(2.5, 1.5), 0, Vector2(-300, 777))
	var tiles = Art.terrain_set()
	for mode in [MapApplier.COLLISION_AUTO, MapApplier.COLLISION_GENERATED]:
		var layers = [_layer(tiles, parent), _layer(tiles, parent)]
		var before = layers.map(_state)
		var applier = dressed(
			{ground_target = layers[0], platform_target = layers[1], collision_mode = mode}
		)
		# These tiles have no spikes, so a bed of them would be built as a pit.
		applier.apply(stage(2, JumpProfile.preset("snappy"), {gimmick_density = 0.0}))
		same([applier.get_ground_layer(), applier.get_platform_layer()], layers, "the layers")
		same(
			sorted(layers[0].get_used_cells()),
			[Vector2i(-5, 3)] + cells_of(applier.get_map(), "#"),
			"the ground"
		)
		await bot_finishes(applier)
		applier.clear()
		same(layers.map(_state), before, "the layers after clear()")
		for layer in layers:
			layer.free()


func test_one_layer_takes_ground_and_platforms():
	var is_terrain = func(layer): return layer.name != "BackWall"
	for mode in [MapApplier.COLLISION_AUTO, MapApplier.COLLISION_GENERATED]:
		var layer = _layer(Art.terrain_set())
		var before = _state(layer)
		var applier = dressed(
			{ground_target = layer, platform_target = layer, collision_mode = mode}
		)
		same(
			[applier.get_platform_layer(), find_all(applier, "TileMapLayer").filter(is_terrain)],
			[layer, []],
			"the layers"
		)
		await bot_finishes(applier)
		applier.free()
		same(_state(layer), before, "the layer once the applier is freed")
		layer.free()


func test_a_layer_with_no_tile_set_borrows_one():
	var layer = _layer(null)
	var applier = dressed({ground_target = layer})
	await bot_finishes(applier)
	applier.clear()
	check(layer.tile_set == null and layer.get_used_cells().is_empty(), "the layer is as it was")


func test_a_saved_scene_still_restores():
	var level = add(Node2D.new())
	var layer = _layer(Art.terrain_set(), level)
	var before = _state(layer)[0]
	var applier = add(MapApplier.new(), level)
	for node in [layer, applier]:
		node.owner = level
	applier.ground_target = layer
	applier.collision_mode = MapApplier.COLLISION_GENERATED
	applier.spawn_enemies = false
	applier.apply(stage(1))
	var copy = saved_and_loaded(level)
	level.free()
	applier = add(copy).get_child(1)
	await bot_finishes(applier)
	applier.clear()
	same(_state(copy.get_child(0))[0], before, "the cells")
	check(copy.get_child(0).collision_enabled, "its own collision is back")


func test_unsuitable_layers_are_refused_and_left_alone():
	var applier = add(MapApplier.new())
	applier.ground_target = _layer(Art.terrain_set())
	var before = _state(applier.ground_target)
	applier.catalog = MapResourceCatalog.from_tile_set(Art.terrain_set())
	expect("does not have the TileSet of the catalog's ground tiles")
	same(applier.apply(stage(1)), ERR_UNCONFIGURED, "apply")
	applier.catalog = null
	applier.platform_target = _layer(applier.ground_target.tile_set)
	applier.platform_target.position.x = 3
	expect("give both the same transform")
	same(applier.apply(stage(1)), ERR_UNCONFIGURED, "apply")
	same(_state(applier.ground_target), before, "the layer")
