extends "res://suite.gd"
## What the tests, the soak and the benchmark of endless runs share.


func streamer_with(settings = {}, preset = "snappy"):
	var streamer = FootholdStreamer.new()
	streamer.seed = 7
	streamer.jump_profile = JumpProfile.preset(preset)
	for field in settings:
		streamer.set(field, settings[field])
	return streamer


## A streamer in the world, whose target is a player with a camera.
func followed(settings = {}, preset = "snappy"):
	var streamer = add(streamer_with(settings, preset))
	streamer.target = add(FootholdPlayer.new())
	var camera = FootholdCamera.new()
	camera.target = streamer.target
	camera.position_smoothing_enabled = true
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	add(camera)
	return streamer


func bot_for(streamer):
	var bot = add(FootholdBot.new())
	bot.streamer = streamer
	bot.play()
	return bot


## Lets a bot that is playing get to a distance, with no stall and no fall.
func runs_to(bot, distance):
	while bot.streamer.get_distance() < distance and bot.is_playing():
		await ticks(600)
		if not same([bot.get_deaths(), bot.get_missed_moves()], [0, 0], "deaths and missed moves"):
			break
	check(bot.streamer.get_distance() >= distance, bot.get_last_error())


## The same with enemies and timed things, with mistimed presses and after a random wait.
func tense_run_is_crossed(run_seed, segments):
	var config = MapGenerationConfig.new()
	config.encounter_density = 0.6
	config.timed_density = 0.6
	var streamer = followed({seed = run_seed, config = config})
	await wait_at_random(run_seed)
	var bot = bot_for(streamer)
	bot.timing_error = 0.033
	await runs_to(bot, segments * streamer.segment_tiles)
