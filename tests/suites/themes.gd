extends "res://suite.gd"

const Art = preload("res://art.gd")
const LONG = {length_tiles = 4000, max_spawn_per_map = 0}


func _theme(tags, enemy_weights = {}):
	var theme = StageThemeProfile.new()
	theme.stage_name = "Test"
	theme.filter_tags = tags
	theme.enemy_weights = enemy_weights
	return theme


func _tagged_catalog():
	var catalog = MapResourceCatalog.new()
	for tag in ["ice", "fire", "any"]:
		catalog.add_scene("prop", Art.picture(Vector2i(8, 8), tag)).tags = (
			[] if tag == "any" else [tag]
		)
	return catalog


func _enemies_of(applier):
	var counts = {}
	for point in find_all(applier, "SpawnPoint"):
		var kind = point.enemy_scene.resource_path.get_file().get_basename()
		counts[kind] = counts.get(kind, 0) + 1
	return counts


func test_one_blueprint_is_played_in_five_different_looks():
	var map = stage(7)
	var looks = [{}, {}, {}]
	for preset in StageThemeProfile.get_preset_names():
		var applier = add(MapApplier.new())
		applier.theme = StageThemeProfile.preset(preset)
		applier.apply(map)
		var layer = applier.get_ground_layer()
		looks[0][layer.get_cell_source_id(layer.get_used_cells()[0])] = true
		looks[1][applier.find_child("Sky", true, false).texture.resource_path] = true
		looks[2][applier.find_child("Strip", true, false).texture.resource_path] = true
		same(
			applier.find_child("Backdrop", true, false).modulate, applier.theme.sky_tint, "the tint"
		)
		same(find_all(applier, "SpawnPoint").size(), map.get_spawn_cells().size(), "spawn points")
		await bot_finishes(applier, preset, true)
		applier.free()
	same(looks.map(func(seen): return seen.size()), [5, 5, 5], "tiles, skies and backgrounds")


func test_a_theme_filters_by_tag():
	dressed({catalog = _tagged_catalog(), theme = _theme(["Ice"])}, 1, {prop_density = 1.0})
	var present = ["ice", "fire", "any"].filter(
		func(tag): return tree.get_first_node_in_group(tag) != null
	)
	same(present, ["ice", "any"], "the props")


func test_a_theme_weights_the_enemies():
	var weights = {wolf = 0, bat = 0, shambler = 0, hopper = 0, ghost = 1, spider = 3}
	var counts = _enemies_of(dressed({theme = _theme([], weights), spawn_enemies = true}, 1, LONG))
	same(sorted(counts.keys()), ["ghost", "spider"], "the kinds")
	near(float(counts.spider) / counts.ghost, 3.0, 1.3, "their ratio")


func test_a_tag_that_matches_nothing_is_warned_of():
	expect('the tag "icy" of the theme "Test" matches no entry')
	await bot_finishes(dressed({catalog = _tagged_catalog(), theme = _theme(["icy"])}))


func test_a_slot_that_the_tags_empty_is_warned_of():
	var catalog = _tagged_catalog()
	catalog.add_scene("goal", Art.picture(Vector2i(8, 8), "door")).tags = ["fire"]
	expect('no tag of the theme "Test" matches catalog entry 3 (goal)')
	await bot_finishes(dressed({catalog = catalog, theme = _theme(["ice"])}))


func test_faulty_enemy_weights_are_warned_of():
	expect('enemy_weights["wolfe"] of the theme "Test" matches no enemy')
	expect('enemy_weights["bat"] of the theme "Test" is not a number')
	check(
		_enemies_of(dressed({theme = _theme([], {wolfe = 1, bat = -1}), spawn_enemies = true})),
		"there are enemies"
	)
	var none = {wolf = 0, bat = 0, shambler = 0, hopper = 0, ghost = 0, spider = 0}
	expect('enemy_weights of the theme "Test" are 0')
	check(
		_enemies_of(dressed({theme = _theme([], none), spawn_enemies = true})), "there are enemies"
	)


func test_an_unknown_preset_is_refused():
	expect("use one of village, temple, valley, cellar, graveyard")
	same(StageThemeProfile.preset("moon"), null, "the theme")
