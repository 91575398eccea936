extends "res://commands.gd"
## What the tests and the soak of campaigns share.


## A generator with an applier and a run of its own, which has built nothing yet.
func hosting(campaign, preset = "snappy", settings = {}):
	var generator = add(MapGenerator.new())
	generator.run_name = "campaign %d" % generator.get_instance_id()
	generator.applier = add(MapApplier.new())
	generator.jump_profile = JumpProfile.preset(preset)
	generator.config.fit_to(generator.jump_profile)
	generator.campaign = campaign
	for field in settings:
		generator.set(field, settings[field])
	return generator


func created(worlds, stages, campaign_seed = 1):
	var campaign = FootholdCampaign.create(worlds, stages)
	campaign.seed = campaign_seed
	return campaign


## The measured difficulty of each stage.
func measures_of(campaign, preset):
	var generator = hosting(campaign, preset)
	var applier = generator.applier
	generator.applier = null
	var measures = []
	for index in campaign.get_stages().size():
		generator.level_index = index
		measures.append(generator.generate().get_measured_difficulty())
	generator.free()
	applier.free()
	return measures


## Checks that each world is harder, and counts the next stages within a world that are easier.
func easier_steps_in(measures, stages):
	var easier = 0
	var before = 0.0
	for first in range(0, measures.size(), stages):
		var world_measures = measures.slice(first, first + stages)
		var sum = world_measures.reduce(func(all, one): return all + one)
		check(sum > before, "each world is harder: %s" % [measures])
		before = sum
		for index in range(1, stages):
			easier += int(world_measures[index] < world_measures[index - 1])
	return easier


## Lets the bot play from the first entry to the last, with enemies on. Gives its deaths.
func bot_finishes_the_campaign(campaign, preset):
	var generator = hosting(campaign, preset, {advances_at_goal = false})
	var ends = record(generator.campaign_finished)
	var deaths = 0
	generator.generate()
	for index in campaign.get_stages().size():
		var bot = add(FootholdBot.new())
		bot.applier = generator.applier
		bot.time_limit = 300.0
		bot.play()
		var what = "%s, seed %d, %s" % [preset, campaign.seed, campaign.get_label_of(index)]
		check(await bot.ended, "%s: %s" % [what, bot.get_last_error()])
		deaths += bot.get_deaths()
		bot.queue_free()
		await tree.process_frame
		generator.next_level()
	same(ends.size(), 1, "the number of campaign_finished signals")
	generator.applier.free()
	generator.free()
	return deaths
