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


func test_it_refuses_a_top_down_dungeon():
	var bot = add(FootholdBot.new())
	bot.dungeon = grown(1, {view = "top_down"})
	same(bot.play(), ERR_UNCONFIGURED, "play")
	says(bot.get_last_error(), "set view to side")
	bot.applier = bot.dungeon.applier
	bot.dungeon = null
	bot.play()
	says(bot.get_last_error(), "set the bot's dungeon")
