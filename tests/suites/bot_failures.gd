extends "res://dungeons.gd"
## The bot names the real cause of a failure, long before its time is up, and plays on where it can.

const Art = preload("res://art.gd")
const GAP = ["S..............G", "######....######"]
const RUNS = "velocity.x = Input.get_axis('move_left', 'move_right') * 128\n"
const JUMPS = "if is_on_floor() and Input.is_action_just_pressed('jump'): velocity.y = -100\n"
const RESPAWNS = "if position.y > 100: position = Vector2(8, 8); velocity.y = 0\n"


func _bot(applier):
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.time_limit = 600.0
	bot.play()
	return bot


func _gives_up(applier, why):
	var bot = _bot(applier)
	same(await bot.ended, false, "success")
	says(bot.get_last_error(), why)
	check(bot.get_play_time() < 20.0, "it took %.0f s to say so" % bot.get_play_time())


## A map for the preset, with a player whose script has these lines.
func _with_controller(lines, rows = GAP):
	var source = "func _physics_process(delta):\n"
	for line in ["velocity.y += 900 * delta\n"] + lines + ["move_and_slide()\n"]:
		source += "\t" + line
	var applier = add(MapApplier.new())
	applier.player_node = add(
		Art.boxed(CharacterBody2D.new(), Vector2(10, 14), source).instantiate()
	)
	applier.apply(drawn(rows))
	return applier


func test_actions_that_do_not_move_the_body():
	await _gives_up(_with_controller([]), '"move_left" and "move_right" do not move the player')


func test_an_action_that_does_not_jump():
	var step = ["........G", "S...#####", "#########"]
	await _gives_up(_with_controller([RUNS], step), '"jump" does not make the player jump')


func test_a_fall_below_the_map():
	await _gives_up(_with_controller([RUNS, JUMPS]), "fell below the map after leaving (")


func test_a_move_that_ends_in_the_pit_each_time():
	await _gives_up(_with_controller([RUNS, JUMPS, RESPAWNS]), "has ended below the map 5 times")


func test_a_move_that_misses_each_time():
	var wall = ["........G", "....#####", "....#####", "S...#####", "#########"]
	await _gives_up(_with_controller([RUNS, JUMPS], wall), "has missed its ledge 5 times")


func test_a_hazard_that_is_not_on_the_map():
	for respawns in [true, false]:
		var applier = built(drawn(GAP))
		var saw = add(Art.boxed(FootholdHazard.new(), Vector2(8, 200)).instantiate())
		saw.name = "Saw"
		saw.position.x = 3.5 * TILE
		applier.get_player().respawns = respawns
		await _gives_up(applier, "hurt by Saw")
		applier.free()
		saw.free()


func test_a_wall_and_a_floor_that_are_not_on_the_map():
	var applier = built(drawn(GAP))
	var crate = add(Art.boxed(StaticBody2D.new(), Vector2(16, 16)).instantiate())
	crate.name = "Crate"
	crate.position = Vector2(3.5, 0.5) * TILE
	await _gives_up(applier, "the player has stopped in (2, 0)")
	applier.get_player().position = Vector2(3.5, -1) * TILE
	await _gives_up(applier, "stands on Crate in (3, -1)")


func test_it_waits_while_its_level_is_out_of_the_tree():
	var applier = built(stage(1))
	var bot = _bot(applier)
	await ticks(10)
	world.remove_child(applier)
	await ticks(300)
	add(applier)
	check(await bot.ended, bot.get_last_error())
	world.remove_child(applier)
	await _gives_up(applier, "is not in the scene tree")
	applier.free()


func test_it_starts_in_any_doorway():
	var tried = {}
	for map_seed in 4:
		var dungeon = grown(map_seed, {room_count = 8, jump_profile = JumpProfile.preset("snappy")})
		var bot = add(FootholdBot.new())
		bot.dungeon = dungeon
		for door in dungeon.applier.get_dungeon().get_doors():
			if door.room == 0 and door.kind == "plain":
				dungeon.generate()
				await ticks(1)
				await stand_at(dungeon, Vector2(door.rect.position.x + 0.5, door.rect.end.y) * TILE)
				await ticks(10)
				bot.play()
				check(await bot.ended, bot.get_last_error())
				await tree.process_frame
				tried[door.rect.size.x > door.rect.size.y] = true
		dungeon.applier.free()
		dungeon.free()
	same(tried.size(), 2, "the kinds of door: in walls, and in floors or ceilings")


func test_it_plays_at_other_time_scales_or_refuses_them_by_name():
	for scale in [0.25, 0.5, 1.5, 2.0, 3.0, 8.0]:
		for map_seed in 3:
			var applier = built(stage(map_seed))
			Engine.time_scale = scale
			var bot = _bot(applier)
			if await bot.ended:
				same([bot.get_deaths(), bot.get_missed_moves(), scale <= 3], [0, 0, true], scale)
			else:
				says(bot.get_last_error(), "Engine.time_scale")
				check(scale > 1, "slow motion is played")
			Engine.time_scale = 1.0
			applier.free()


func test_swapped_actions():
	var rows = ["......S........G", "################"]
	await _gives_up(_with_controller([RUNS.replace("128", "-128")], rows), "the other way")


func test_a_locked_goal():
	var applier = built(drawn(GAP))
	applier.get_goal().locked = true
	await _gives_up(applier, "the goal, which is locked")


func test_a_time_scale_that_changes_in_the_air():
	var applier = _with_controller([RUNS, JUMPS])
	var slow_down = func(): Engine.time_scale = 0.5 if applier.get_player().velocity.y < 0 else 1.0
	tree.physics_frame.connect(slow_down)
	await _gives_up(applier, "Engine.time_scale changed in the middle of a jump")
	tree.physics_frame.disconnect(slow_down)
	Engine.time_scale = 1.0
