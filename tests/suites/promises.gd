extends "res://dungeons.gd"
## What programs and saved files of a release may count on.

const PublicApi = preload("res://public_api.gd")
const SAVED = "res://fixtures/saved_0_1/"


func test_no_public_member_is_gone_or_changed_and_each_new_one_is_listed():
	var listed = Array(_text_of("res://fixtures/public_api.txt").split("\n", false))
	var present = PublicApi.lines()
	same(listed.filter(func(line): return line not in present), [], "what would break programs")
	same(present.filter(func(line): return line not in listed), [], "what public_api.txt lacks")


func test_every_public_member_has_help():
	var described = {}
	for xml in FootholdEngineTests.get_help():
		described.merge(_described_in(xml))
	for type in PublicApi.classes():
		check(type + " class " + type in described, type + " has help")
		for member in PublicApi.members_of(type):
			var key = "%s %s %s" % [type, member.kind, member.name]
			check(key in described, key + " has help")


func test_a_saved_blueprint_opens_whole():
	var text = _text_of(SAVED + "blueprint.json")
	for map in [MapBlueprint.from_json(text), load(SAVED + "blueprint.tres")]:
		_has_all_of(map.to_json(), text)
	await bot_finishes(built(MapBlueprint.from_json(text)))


func test_saved_settings_and_a_catalog_open_whole():
	var config = load(SAVED + "config.tres")
	same([config.length_tiles, config.style, config.get_beat_weight("gap")], [90, "ruins", 7.0])
	same([config.pieces[0].piece_name, config.difficulty_curve.point_count], ["leap", 2])
	same(load(SAVED + "profile.tres").run_speed, 8.0, "the profile's run_speed")
	var catalog = load(SAVED + "catalog.tres")
	same(catalog.tile_set, load("res://fixtures/tiles.tres"), "the TileSet")
	var coin = catalog.get_slot_entries("collectible")[0]
	same(
		[coin.scene.resource_path.get_file(), coin.weight, coin.overrides],
		["coin.tscn", 3.0, {"value": 5}]
	)
	check(not catalog.is_slot_enabled("flying_enemy"), "flyers are off")
	var applier = dressed(
		{catalog = catalog, theme = load(SAVED + "theme.tres"), spawn_entities = false}
	)
	same(applier.get_ground_layer().tile_set, catalog.tile_set, "the tiles that were used")
	same(applier.theme.stage_name, "Cellar at midnight", "the theme")


func test_a_saved_scene_opens_whole():
	var level = add(load(SAVED + "applied.tscn").instantiate())
	var applier = level.get_node("MapApplier")
	await ticks(3)
	_has_all_of(applier.get_map().to_json(), _text_of(SAVED + "blueprint.json"))
	check(applier.get_spawn_points()[0].get_enemies().size() == 1, "its enemies spawn")
	for point in applier.get_spawn_points():
		point.queue_free()
	await bot_finishes(applier)


func test_a_baked_scene_opens_whole():
	var level = add(load(SAVED + "baked/level_01.tscn").instantiate())
	var player = level.get_node("Player")
	var start = player.position
	await ticks(60)
	check(player.is_on_floor() and player.position.distance_to(start) < 1.0, "the player stands")
	check(level.get_node("Ground").get_used_cells().size() > 100, "it has its ground")


func test_a_saved_run_opens_whole():
	var streamer = add(FootholdStreamer.new())
	var text = _text_of(SAVED + "run.json")
	same(streamer.load_state(text), OK, "load_state")
	_has_all_of(streamer.save_state(), text)
	check(3 in streamer.get_loaded_segments(), "its segment is built")


func test_a_saved_dungeon_opens_whole():
	for view in ["side", "top_down"]:
		var text = _text_of(SAVED + "%s_state.json" % view)
		var dungeon = grown(1)
		same(dungeon.load_state(text), OK, "load_state")
		_has_all_of(dungeon.save_state(), text)
		dungeon.applier.free()
	var text = _text_of(SAVED + "dungeon.json")
	for map in [FootholdDungeonBlueprint.from_json(text), load(SAVED + "dungeon.tres")]:
		_has_all_of(map.to_json(), text)


func test_a_blueprint_cannot_name_a_file_to_load():
	var document = JSON.parse_string(_text_of(SAVED + "blueprint.json"))
	for holder in [document, document.jump_profile, document.spawns[0], document.markers[0]]:
		for key in ["script", "scene"]:
			holder[key] = "res://fixtures/games/coin.gd"
			expect(key)
			same(MapBlueprint.from_json(JSON.stringify(document)), null, key)
			holder.erase(key)


func _text_of(path):
	return FileAccess.get_file_as_string(path)


## A later release may add keys, and raise the version.
func _has_all_of(now, then):
	var new_fields = JSON.parse_string(now)
	var old_fields = JSON.parse_string(then)
	for key in old_fields.keys().filter(func(each): return each != "format_version"):
		check(new_fields[key] == old_fields[key], key + " is as it was saved")


func _described_in(xml):
	var found = {}
	var parser = XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var type = ""
	var key = ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT and parser.get_node_data().strip_edges():
			found[key] = true
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT and parser.get_node_name() != "param":
			var name = parser.get_named_attribute_value_safe("name")
			type = name if parser.get_node_name() == "class" else type
			key = "%s %s %s" % [type, parser.get_node_name(), name] if name else key
	return found
