extends "res://dungeons.gd"
## The bot plays side-view dungeons from the start to the boss, keys and all.


func cases():
	var found = super()
	for preset in ["snappy", "classic", "floaty_double"]:
		found["twenty_with_" + preset] = func():
			for map_seed in 20:
				await bot_gets_to_the_boss(map_seed, preset)
	return found


func test_it_fights_its_way_through():
	await bot_gets_to_the_boss(1, "snappy", {room_count = 8}, {spawn_enemies = true})


func test_a_jump_that_cannot_stomp_a_flyer_is_never_shut_in_with_one():
	for case in [["snappy", true], ["godot_template", false]]:
		var settings = {room_count = 30, jump_profile = JumpProfile.preset(case[0])}
		var points = grown(1, settings, {spawn_enemies = true}).applier.get_spawn_points()
		var ids = points.map(func(point): return point.enemy_id)
		same(["wolf" in ids, "bat" in ids], [true, case[1]], case[0] + ": its wolves and bats")


func test_it_refuses_a_top_down_dungeon():
	var bot = add(FootholdBot.new())
	bot.dungeon = grown(1, {view = "top_down"})
	same(bot.play(), ERR_UNCONFIGURED, "play")
	says(bot.get_last_error(), "set view to side")
	bot.applier = bot.dungeon.applier
	bot.dungeon = null
	bot.play()
	says(bot.get_last_error(), "set the bot's dungeon")


## Each has an enemy that must be attacked from below, or on a narrow platform.
func test_the_bot_waits_for_openings_and_wins_the_fights_without_a_death():
	for case in [[300, "agile"], [500, "snappy_double"]]:
		await bot_wins_its_fights(case[0], case[1])
