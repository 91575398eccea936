@tool
extends "res://editor/driver.gd"


func test_a_script_builds_a_map_that_is_saved_and_stands_still():
	await open_new_scene()
	add_owned(MapGenerator.new()).applier = add_owned(MapApplier.new())
	generator.config.length_tiles = 60
	var map = generator.generate()
	var before = state()
	await ticks(10)
	is_as(before, "after some ticks")
	same(find_all(scene, "FootholdEnemy"), [], "enemies")
	await save_and_reopen()
	is_as(before, "after reopening")
	same(generator.config.length_tiles, 60, "the length")
	same(applier.get_map().to_json(), map.to_json(), "the map")


func test_assigning_a_tile_set_fills_a_new_catalog():
	var catalog = MapResourceCatalog.new()
	catalog.tile_set = preload("res://art.gd").terrain_set()
	says(catalog.notes, 'ground: terrain "Earth"')
	same(catalog.entries.size(), 4, "entries")


func test_number_fields_have_ranges():
	for settings in [MapGenerationConfig.new(), JumpProfile.new()]:
		for property in settings.get_property_list():
			if property.type in [TYPE_INT, TYPE_FLOAT]:
				check(property.hint != PROPERTY_HINT_NONE, property.name + " has a range")
