extends SceneTree
## Plays one map for each seed of `-- FIRST..END`, with the presets and styles in turn.
## After `mistimed`, it plays long stages of the default style with early and late take-offs.
## After `skills`, it plays characters with wall jumps and dashes, mistimed and after random play.
## After `ground`, it does the same on stages with slopes, ladders and springs.
## After `tension`, it plays stages, runs and dungeons with their enemies and timed things.
## After `campaigns`, it measures a campaign for each seed, and plays every 10th.
## After `route_only`, it leaves out the random inputs and the patrols.

const Plays = preload("res://plays.gd")
const Campaigns = preload("res://campaigns.gd")
const Runs = preload("res://runs.gd")
const Dungeons = preload("res://dungeons.gd")

var _steps = 0
var _easier_steps = 0


func _initialize():
	await process_frame
	var plays = Campaigns.new() if "campaigns" in OS.get_cmdline_user_args() else Plays.new()
	# It keeps the default art loaded from one map to the next.
	var keeper = MapApplier.new()
	keeper.apply(plays.stage(0))
	var seeds = OS.get_cmdline_user_args()[0].split("..")
	var presets = JumpProfile.get_preset_names()
	for map_seed in range(int(seeds[0]), int(seeds[1])):
		var preset = presets[map_seed % presets.size()]
		var name = "%s, seed %d" % [preset, map_seed]
		var play = _play.bind(plays, preset, map_seed)
		if "mistimed" in OS.get_cmdline_user_args():
			play = plays.mistimed_route_is_finished.bind(map_seed, preset, {length_tiles = 240})
		if "skills" in OS.get_cmdline_user_args():
			name = "skills, seed %d" % map_seed
			play = _play_with_skills.bind(plays, map_seed)
		if "ground" in OS.get_cmdline_user_args():
			name = "ground, seed %d" % map_seed
			play = plays.real_ground_is_finished.bind(map_seed)
		if "tension" in OS.get_cmdline_user_args():
			name = "tension, seed %d" % map_seed
			play = plays.tense_stage_is_finished.bind(map_seed)
			await _play_other_tense_maps(map_seed)
		if "campaigns" in OS.get_cmdline_user_args():
			play = _try_a_campaign.bind(plays, preset, map_seed)
		await plays.run_case(root, name, play)
	if _steps > 0:
		print("SAY %d of %d next stages within a world measure easier" % [_easier_steps, _steps])
	keeper.free()
	print("DONE")
	quit()


func _play(plays, preset, map_seed):
	var styles = MapGenerationConfig.get_style_names()
	var style = styles[floori(map_seed / 7.0) % styles.size()]
	var map = plays.stage(map_seed, JumpProfile.preset(preset), {style = style})
	await plays.route_is_finished(map, "the route")
	if "route_only" in OS.get_cmdline_user_args():
		return
	await plays.route_is_found_after_random_inputs(map, "after random inputs")
	await plays.patrols_keep_their_places(map, "patrols")


func _try_a_campaign(plays, preset, campaign_seed):
	var campaign = plays.created(5, 3, campaign_seed)
	_steps += 10
	_easier_steps += plays.easier_steps_in(plays.measures_of(campaign, preset), 3)
	if campaign_seed % 10 == 0:
		var deaths = await plays.bot_finishes_the_campaign(campaign, preset)
		print("SAY %s, seed %d: played with %d deaths" % [preset, campaign_seed, deaths])


func _play_with_skills(plays, map_seed):
	# The plain style has no beat that takes a skill.
	var styles = ["meadow", "cavern", "sky", "ruins", "tower"]
	var changes = plays.SKILLED[map_seed % plays.SKILLED.size()]
	var settings = {style = styles[floori(map_seed / 6.0) % styles.size()], length_tiles = 160}
	await plays.mistimed_route_is_finished(map_seed, "agile", settings, changes)
	var map = plays.stage(map_seed, plays.profile_with("agile", changes), settings)
	await plays.route_is_found_after_random_inputs(map, "after random inputs")


func _play_other_tense_maps(map_seed):
	var presets = JumpProfile.get_preset_names()
	var preset = presets[floori(map_seed / 50.0) % presets.size()]
	if map_seed % 50 == 0:
		var dungeons = Dungeons.new()
		var play = dungeons.bot_wins_its_fights.bind(map_seed, preset)
		await dungeons.run_case(root, "fights, seed %d" % map_seed, play)
	if map_seed % 1000 == 0:
		var runs = Runs.new()
		var play = runs.tense_run_is_crossed.bind(map_seed, 50)
		await runs.run_case(root, "a tense run, seed %d" % map_seed, play)
