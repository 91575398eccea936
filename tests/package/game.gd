extends Node
## The exported game: the bot plays what the manual's first snippets build.

const SNIPPETS = {readme_1 = "applier", docs_dungeons_1 = "dungeon"}


func _ready():
	print("TEST export.it_has_the_games_library_and_no_tests")
	for unwanted in ["FootholdEditorPlugin", "FootholdEngineTests"]:
		if ClassDB.class_exists(unwanted) or not OS.has_feature("template_release"):
			print("FAIL it has ", unwanted, ", or is no release")
	for snippet in SNIPPETS:
		print("TEST export.the_bot_finishes_", snippet)
		var level = load("res://snippets/%s.gd" % snippet).new()
		add_child(level)
		var bot = FootholdBot.new()
		level.add_child(bot)
		var is_a_stage = SNIPPETS[snippet] == "applier"
		var found = level.find_children(
			"*", "MapApplier" if is_a_stage else "FootholdDungeon", true, false
		)
		bot.set(SNIPPETS[snippet], found[0])
		bot.play()
		if not await bot.ended:
			print("FAIL ", bot.get_last_error())
		level.queue_free()
		await level.tree_exited
	print("DONE")
	get_tree().quit()
