extends "res://plays.gd"
## Styles of the user's own: presets, beats in GDScript, and styles learned from levels.

const Levels = preload("res://levels.gd")
const HURDLES = """
extends FootholdBeat
func _sketch(reach: Dictionary, difficulty: float, random: RandomNumberGenerator) -> Array:
	var lip: int = reach.lip
	var gap := maxi(2, roundi(reach.gap * (0.4 + 0.4 * difficulty)))
	var post := random.randi_range(2, 4)
	var ground := "#".repeat(lip) + ".".repeat(gap) + "#".repeat(post + lip)
	return ["S" + ".".repeat(ground.length() - 2) + "G", ground]
"""
const VALLEY = [
	"..................................................",
	".........oo...........................oo..........",
	".........===..........................===.........",
	"..................E......######...................",
	"................#####....######...............E...",
	"###############################...################",
]


func _scripted_beat(source):
	var script = GDScript.new()
	script.source_code = source
	script.reload()
	var beat = script.new()
	beat.beat_name = "hurdles"
	beat.weight = 100.0
	return beat


func _style_with(beat):
	var style = FootholdStyle.new()
	style.beats = [beat] as Array[FootholdBeat]
	return style


func _names_in(map):
	var names = []
	for section in map.get_sections():
		names.append_array(section.beats)
	return names


func _valley():
	return "\n".join(VALLEY.map(func(row): return row.repeat(4)))


func test_a_preset_gives_the_stages_of_its_built_in_style():
	var snappy = JumpProfile.preset("snappy")
	for name in MapGenerationConfig.get_style_names():
		var path = scratch_file("%s.tres" % name)
		ResourceSaver.save(FootholdStyle.preset(name), path)
		var from_json = FootholdStyle.from_json(load(path).to_json(null))
		var expected = stage(3, snappy, {style = name}).to_json()
		same(stage(3, snappy, {custom_style = from_json}).to_json(), expected, name)
	expect("there is no style")
	same(FootholdStyle.preset("castel"), null, "a misspelt preset")


func test_a_bad_style_is_refused_with_its_remedy():
	var style = FootholdStyle.new()
	style.gaps = Vector2(0.9, 0.2)
	expect("in the style, gaps (0.9, 0.2) is out of range")
	same(stage(1, JumpProfile.preset("snappy"), {custom_style = style}), null, "the map")


func test_a_beat_in_gdscript_is_sized_by_the_jump_and_played():
	for preset in ["floaty", "snappy_double"]:
		var settings = {custom_style = _style_with(_scripted_beat(HURDLES)), length_tiles = 160}
		var map = stage(2, JumpProfile.preset(preset), settings)
		check(_names_in(map).count("hurdles") >= 2, "the beat comes back")
		same(
			map.to_json(), stage(2, JumpProfile.preset(preset), settings).to_json(), "the same seed"
		)
		await route_is_finished(map, preset)


func test_a_beat_that_cannot_be_used_is_left_out_with_a_warning():
	var too_wide = HURDLES.replace("0.4 + 0.4 * difficulty", "3.0 + difficulty")
	var no_rows = "extends FootholdBeat\nfunc _sketch(_reach, _difficulty, _random): return 7"
	for case in [
		[_scripted_beat(too_wide), "there is no way on"],
		[_scripted_beat(no_rows), "returned no rows"],
		[_scripted_beat("extends FootholdBeat"), "has no _sketch"],
		[FootholdBeat.new(), "it is empty"],
	]:
		expect(case[1])
		var map = stage(2, JumpProfile.preset("snappy"), {custom_style = _style_with(case[0])})
		check("hurdles" not in _names_in(map), "the stage does without it")


func test_a_style_is_learned_from_text_and_from_a_scene_alike():
	var profile = JumpProfile.preset("snappy")
	var level = Levels.new()
	var rows = _valley().split("\n")
	var solid = level.tile()
	var platform = level.tile([0, 0, 1, 0, 1, 1, 0, 1], true)
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] in "#=":
				level.paint(solid if rows[y][x] == "#" else platform, x, y)
	var of_text = FootholdStyle.learn([_valley().replace("#", "X")], profile, "X=#")
	var of_scene = FootholdStyle.learn([level.root], profile)
	var gem = level.tile([])
	level.set_data(gem, "type", "gem")
	level.paint(gem, 9, 1, 3)
	var with_gems = FootholdStyle.learn([level.root], profile)
	level.root.free()
	check(of_scene.collectible_scale == 0 and with_gems.collectible_scale > 0, "tiles are gems")
	near(of_scene.openness, of_text.openness, 0.03, "the openness")
	near(of_scene.gaps.x, of_text.gaps.x, 0.15, "the least gap")
	check(of_text.beats.size() > 0 and of_scene.beats.size() > 0, "both find the structures")
	check(of_text.enemy_scale > 0 and of_scene.enemy_scale == 0, "only the text has enemies")
	await route_is_finished(stage(1, profile, {custom_style = of_text}), "a learned style")


func test_too_little_to_learn_from_gives_no_style():
	for case in [
		[["\n".join(VALLEY)], "too little to learn from"],
		[[7], "it is no level"],
		[["res://level.tscn"], "it is a path"]
	]:
		expect(case[1])
		same(FootholdStyle.learn(case[0], null), null, "the style")


func test_a_cave_has_a_back_wall_that_does_not_collide_unless_it_is_switched_off():
	var map = stage(1, JumpProfile.preset("snappy"), {style = "cavern"})
	var applier = built(map)
	var wall = applier.find_child("BackWall", true, false)
	check(wall.get_used_cells().size() > 500 and not wall.collision_enabled, "a back wall")
	same(FootholdChecker.new().check_scene(applier).status, "holds", "the check")
	applier.draw_back_walls = false
	applier.apply(map)
	await ticks(2)
	same(applier.find_child("BackWall", true, false), null, "the back wall")


func test_the_camera_shows_little_ground_and_hides_no_floor():
	tree.root.size = Vector2i(1280, 720)
	var map = stage(1, JumpProfile.preset("snappy"), {length_tiles = 240})
	var applier = built(map)
	var player = applier.get_player()
	player.set_physics_process(false)
	var raised = 0
	for move in map.get_route():
		player.global_position = move.takeoff * TILE
		var views = []
		for is_on in [false, true]:
			applier.get_camera().frames_the_ground = is_on
			await ticks(90)
			views.append(tree.root.canvas_transform.affine_inverse() * tree.root.get_visible_rect())
		check(
			views[1].has_point(move.landing * TILE), "the landing at %s is in view" % move.landing
		)
		raised += int(views[0].position.y - views[1].position.y > TILE)
	check(raised >= 5, "it looks higher at %d take-offs" % raised)
