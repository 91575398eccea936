extends "res://plays.gd"
## Foothold's own player with a wall jump, a dash and a sprint.

const HALL = [
	"..............................",
	"..........#...................",
	"..........#...................",
	"..........#...................",
	"..........#...................",
	"..........#...................",
	"..........#...................",
	"..S.......#.................G.",
	"##############################",
]
const FLAT = ["..S................G..", "######################"]


func _player_on(rows, changes = {}):
	var player = built(drawn(rows, "agile", changes)).get_player()
	await ticks(5)
	return player


func _animation_of(player):
	return str(find_all(player, "AnimatedSprite2D")[0].animation)


func test_it_slides_down_a_wall_and_kicks_off():
	var player = await _player_on(HALL)
	var kicks = record(player.wall_jumped)
	hold(["right"])
	await ticks(60)
	hold(["right", "jump"])
	await ticks(40)
	near(player.velocity.y, 4.0 * TILE, 0.01, "the slide")
	same(_animation_of(player), "wall_slide", "the animation")
	hold(["right"])
	await ticks(2)
	hold(["right", "jump"])
	await until(func(): return player.velocity.y < 0.0, 3)
	near(player.velocity.x, -8.0 * TILE, 0.01, "the push")
	near(player.velocity.y, -0.95 * 18.0 * TILE, 0.01, "the kick")
	await ticks(2)
	same(kicks.size(), 1, "the number of wall_jumped signals")


func test_it_dashes_once_in_the_air_and_not_on_the_floor():
	var player = await _player_on(FLAT)
	var dashes = record(player.dashed)
	for buttons in [["dash"], ["jump"], ["jump", "dash"]]:
		hold(buttons)
		await ticks(8)
	same([player.velocity, _animation_of(player)], [Vector2(20.0 * TILE, 0), "dash"], "the dash")
	for buttons in [[], ["dash"]]:
		hold(buttons)
		await ticks(6)
	same(dashes.size(), 1, "the number of dashed signals")
	near(player.position.x / TILE, 2.5 + 4.0, 0.01, "its length")


func test_it_sprints_while_the_button_is_held():
	var player = await _player_on(FLAT, {sprint_speed = 12.0})
	for step in [[["right", "sprint"], 12.0, "sprint"], [["right"], 8.0, "run"]]:
		hold(step[0])
		await ticks(5)
		same([player.velocity.x / TILE, _animation_of(player)], step.slice(1), str(step[0]))


func test_the_route_names_its_moves():
	var kinds = stage(1, JumpProfile.preset("agile"), {length_tiles = 240}).get_route().map(
		func(leg): return leg.kind
	)
	check("wall_jump" in kinds and "dash" in kinds, kinds)
	var early = profile_with("agile", {demanded_abilities = 0})
	var route = stage(1, early, {length_tiles = 240}).get_route()
	check(route.all(func(leg): return leg.abilities.is_empty()), "an early level needs none")


func test_no_wall_leads_over_the_side_of_the_map():
	var player = built(stage(2, JumpProfile.preset("agile"))).get_player()
	var highest = player.position.y
	for _kick in 150:
		for step in [[["left", "jump"], 26], [["left"], 2]]:
			hold(step[0])
			await ticks(step[1])
		highest = minf(highest, player.position.y)
	check(highest < 0.0, "it climbs to the top")
	check(highest > -12.0 * TILE and player.position.x > 0.0, "and stays in: %s" % player.position)


func test_each_style_is_finished_with_every_press_mistimed():
	var styles = MapGenerationConfig.get_style_names()
	for index in styles.size():
		await mistimed_route_is_finished(
			index, "agile", {style = styles[index], length_tiles = 160}
		)


func test_other_sets_of_abilities_are_finished():
	for index in SKILLED.size():
		var map = stage(index, profile_with("agile", SKILLED[index]), {length_tiles = 240})
		await route_is_finished(map, "set %d" % index)
		await route_is_found_after_random_inputs(map, "set %d, after random inputs" % index)


## A player who has not yet jumped stands exactly on the floor, with no room under its feet.
func test_a_dash_from_the_floor_is_finished_as_the_first_move():
	var rows = [
		"........................",
		".S......................",
		"######...............G..",
		"######.......###########",
	]
	var map = drawn(rows, "agile", SKILLED[5].merged({wall_jump_scale = 0.0}))
	same(map.get_route().map(func(leg): return leg.kind), ["dash"], "the route")
	for timing_error in [0.0, 0.033]:
		var applier = built(map)
		await bot_finishes(applier, "the dash", false, {timing_error = timing_error})
		applier.free()
