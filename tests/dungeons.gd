extends "res://suite.gd"
## What the suites of dungeons and the soak share.


## A dungeon that is being played, with no enemies unless `looks` asks for them.
func grown(map_seed, settings = {}, looks = {}):
	var dungeon = add(FootholdDungeon.new())
	dungeon.applier = add(MapApplier.new())
	dungeon.applier.spawn_enemies = false
	dungeon.jump_profile = JumpProfile.preset("snappy")
	dungeon.seed = map_seed
	for field in looks:
		dungeon.applier.set(field, looks[field])
	for field in settings:
		dungeon.set(field, settings[field])
	check(dungeon.generate() != null, dungeon.get_last_error())
	return dungeon


func first_with(all, field, value):
	return all.filter(func(one): return one[field] == value)[0]


func room_with_obstacles(dungeon, least = 1):
	var has_them = func(room): return room.obstacles.size() >= least
	return first_with(dungeon.get_map().get_rooms().filter(has_them), "kind", "combat")


func obstacles_in(dungeon, room):
	return find_all(dungeon.get_room(room).node, "FootholdObstacle")


func stand_at(dungeon, feet):
	dungeon.applier.get_player().global_position = feet
	await ticks(3)


func enter(dungeon, room):
	await stand_at(dungeon, dungeon.get_door(dungeon.get_room(room).doors[0]).arrival_position)


func bot_gets_to_the_boss(map_seed, preset, settings = {}, looks = {}, timing_error = 0.0):
	var dungeon = grown(
		map_seed, settings.merged({jump_profile = JumpProfile.preset(preset)}), looks
	)
	var goals = record(dungeon.applier.goal_reached)
	var what = "%s, seed %d" % [preset, map_seed]
	var bot = add(FootholdBot.new())
	bot.dungeon = dungeon
	bot.timing_error = timing_error
	if timing_error > 0.0:
		await wait_at_random(map_seed)
	bot.play()
	check(await bot.ended, "%s: %s" % [what, bot.get_last_error()])
	same(goals.size(), 1, what + ": the number of goal_reached signals")
	same(dungeon.get_room(dungeon.get_current_room()).kind, "boss", what + ": the last room")
	if not dungeon.applier.spawn_enemies:
		same([bot.get_deaths(), bot.get_missed_moves()], [0, 0], what + ": deaths and misses")
	var deaths = bot.get_deaths()
	for node in [bot, dungeon.applier, dungeon]:
		node.queue_free()
	await tree.process_frame
	return deaths


func bot_wins_its_fights(map_seed, preset):
	var deaths = await bot_gets_to_the_boss(map_seed, preset, {}, {spawn_enemies = true}, 0.033)
	same(deaths, 0, "%s, seed %d: the number of deaths" % [preset, map_seed])
