extends "res://suite.gd"

const Art = preload("res://art.gd")
const CRAMMED = {gimmick_density = 1.0, prop_density = 1.0}
const BOSS = {length_tiles = 60, spawn_density = 0.0, include_boss_room = true}


func cases():
	var all = super()
	for preset in JumpProfile.get_preset_names():
		all["the_bot_finishes_among_them_with_" + preset] = _finishes.bind(
			JumpProfile.preset(preset)
		)
	return all


func _finishes(profile):
	for map_seed in 5:
		var applier = dressed({}, map_seed, CRAMMED, profile)
		await bot_finishes(applier, "seed %d" % map_seed)
		applier.free()


func _first(type):
	var kind = type.trim_prefix("Foothold").to_snake_case()
	var has_one = func(map): return map.get_markers(kind).size() > 0
	var applier = dressed_where(has_one, {}, CRAMMED.merged({length_tiles = 300}))
	return [applier, applier.get_player(), find_all(applier, type)[0]]


func test_a_drawn_map_has_spikes_a_collectible_and_a_checkpoint():
	var applier = built(
		drawn(["..............", "..............", "S.o..C...^...G", "##############"])
	)
	var player = applier.get_player()
	var events = [
		record(applier.collected),
		record(applier.checkpoint_reached),
		record(applier.hazard_touched)
	]
	hold(["right"])
	await player.respawned
	hold([])
	await ticks(30)
	same(
		events.map(func(seen): return seen.size()),
		[1, 1, 1],
		"collected, checkpoint_reached and hazard_touched"
	)
	same(find_all(applier, "FootholdCollectible"), [], "collectibles")
	near(player.position.x / TILE, 5.5, 0.01, "where the player comes back")


func test_a_moving_platform_carries_the_player_along_its_track():
	var found = _first("FootholdMovingPlatform")
	var track = found[0].get_map().get_markers("moving_platform")[0]
	found[1].position = found[2].position + Vector2.UP
	var covered = Rect2(found[1].position / TILE, Vector2.ZERO)
	for _tick in 900:
		await ticks(1)
		covered = covered.expand(found[1].position / TILE)
	near(covered.position.x, track.cell.x + 1, 0.1, "the left end")
	near(covered.end.x, track.cell.x + track.size.x - 1, 0.1, "the right end")
	near(covered.end.y, track.cell.y, 0.02, "the height")


func test_the_bot_gets_off_every_moving_platform():
	for preset in JumpProfile.get_preset_names():
		var applier = dressed({}, 2, CRAMMED, JumpProfile.preset(preset))
		var count = find_all(applier, "FootholdMovingPlatform").size()
		for index in count:
			applier.apply(applier.get_map())
			await ticks(100 * index + 150)
			applier.get_player().position = (
				find_all(applier, "FootholdMovingPlatform")[index].position + Vector2.UP
			)
			await ticks(5)
			await bot_finishes(applier, "%s, platform %d" % [preset, index])
		applier.free()


func test_a_falling_trap_hits_who_stays_and_misses_who_runs():
	for runs in [false, true]:
		var found = _first("FootholdFallingTrap")
		# The player must not stop under the next one.
		for other in find_all(found[0], "FootholdFallingTrap").slice(1):
			other.free()
		var events = [record(found[2].dropped), record(found[1].died)]
		await ticks(5)
		found[1].position = found[2].position
		hold(["right"] if runs else [])
		await ticks(10)
		hold([])
		await ticks(90)
		same(events, [[true], [] if runs else [true]], "dropped and died")
		found[0].free()


## The box that the pictures of a trap's support cover, in tiles from the trap's foot.
func _support_of(trap, part):
	var is_the_part = func(sprite): return part in sprite.texture.resource_path
	var boxes = trap.find_children("*", "Sprite2D", true, false).filter(is_the_part).map(
		func(sprite): return sprite.global_transform * sprite.get_rect()
	)
	if boxes.is_empty():
		return null
	var box = boxes.reduce(func(all, one): return all.merge(one))
	return Rect2((box.position - trap.global_position) / TILE, box.size / TILE)


func test_a_falling_trap_hangs_from_a_roof_or_from_a_frame():
	var hung_from = {}
	for style in ["meadow", "cavern"]:
		var applier = dressed({}, 1, CRAMMED.merged({length_tiles = 1200, style = style}))
		var rows = applier.get_map().to_text().split("\n")
		for trap in find_all(applier, "FootholdFallingTrap"):
			var chain = _support_of(trap, "trap_chain")
			var posts = _support_of(trap, "trap_post")
			check(chain.has_point(Vector2(0, 0.1 - trap.height_tiles)), "it reaches the stone")
			if posts == null:
				var above = trap.position / TILE + Vector2(0, chain.position.y - 0.1)
				check(rows[int(above.y)][int(above.x)] in "#=", "a roof at %s" % above)
			else:
				near(posts.end.y, 0, 0.01, "the foot of the posts")
				near(posts.position.y, chain.position.y, 0.01, "the top of the posts")
			hung_from["roof" if posts == null else "frame"] = true
		applier.free()
	same(hung_from.size(), 2, hung_from)


func test_a_falling_trap_stays_on_its_chain_as_it_drops():
	var found = _first("FootholdFallingTrap")
	var before = _support_of(found[2], "trap_chain")
	await ticks(5)
	found[1].position = found[2].position
	await found[2].dropped
	await ticks(30)
	var after = _support_of(found[2], "trap_chain")
	near(after.position.y, before.position.y, 0.01, "the upper end")
	near(after.end.y, -0.5, 0.1, "the lower end")


func test_the_games_own_gimmicks_are_scattered_and_jumped_over():
	var catalog = MapResourceCatalog.new()
	catalog.add_scene("gimmick", Art.picture(Vector2i(14, 14), "saw"))
	var crate = StaticBody2D.new()
	crate.add_to_group("crate", true)
	catalog.add_scene("gimmick", Art.boxed(crate, Vector2(16, 32)))
	var applier = dressed({catalog = catalog}, 1, CRAMMED.merged({length_tiles = 400}))
	var counts = ["saw", "crate"].map(func(group): return tree.get_nodes_in_group(group).size())
	check(counts[0] > 0 and counts[1] > 0, counts)
	same(counts[0] + counts[1], applier.get_map().get_markers("gimmick").size(), "gimmicks")
	await bot_finishes(applier)
	applier.get_player().position = tree.get_first_node_in_group("saw").global_position
	same(await applier.hazard_touched, applier.get_player(), "who touches the saw")


## The first stage whose arena has no step and no spike before its goal.
func _with_a_level_arena():
	for map_seed in 20:
		var applier = dressed({spawn_enemies = true}, map_seed, BOSS)
		var rows = Array(applier.get_map().to_text().split("\n"))
		if rows.any(func(row): return "............B.....G" in row):
			return applier
		applier.free()
	return null


func test_the_arena_shuts_reopens_after_a_death_and_opens_the_goal():
	var original = _with_a_level_arena()
	var applier = add(saved_and_loaded(original))
	original.free()
	var arena = applier.get_boss_arena()
	var player = applier.get_player()
	var boss = arena.boss.get_enemies()[0]
	var camera = world.get_viewport().get_camera_2d()
	var goals = record(applier.goal_reached)
	boss.hurts_on_contact = false
	player.position = arena.position - Vector2(5 * TILE, 0)
	for _try in 2:
		hold(["right"])
		await applier.boss_fight_started
		hold(["left", "jump"])
		await ticks(150)
		near(
			(player.position.x - arena.position.x) / TILE,
			1.35,
			0.02,
			"where the gate stops the player"
		)
		var view = world.get_viewport().get_camera_2d().get_screen_center_position()
		hold(["right"])
		await ticks(200)
		near(
			world.get_viewport().get_camera_2d().get_screen_center_position().distance_to(view),
			0,
			0.5,
			"the camera's way"
		)
		same(goals, [], "goal_reached while the boss lives")
		hold([])
		player.die()
		await arena.reopened
		same(world.get_viewport().get_camera_2d(), camera, "the camera after a death")
		near((player.position.x - arena.position.x) / TILE, -2.5, 0.1, "the checkpoint")
	player.position = applier.get_goal().position
	await ticks(10)
	boss.defeat()
	await ticks(5)
	same(
		[goals.size(), arena.is_shut(), world.get_viewport().get_camera_2d()],
		[1, false, camera],
		"goal_reached, the gate and the camera"
	)
