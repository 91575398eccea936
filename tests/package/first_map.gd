extends SceneTree
## Runs in an empty project into which the package was unzipped.


class Level:
	extends Node2D

	var applier := MapApplier.new()

	func _ready():
		var generator := MapGenerator.new()
		add_child(generator)
		generator.config.length_tiles = 200
		generator.seed = 7
		var map: MapBlueprint = generator.generate()

		add_child(applier)
		applier.apply(map)


func _initialize():
	print("TEST package.the_first_map_needs_nothing_assigned")
	await process_frame
	var level = Level.new()
	root.add_child(level)
	var bot = FootholdBot.new()
	level.add_child(bot)
	bot.applier = level.applier
	bot.play()
	if not await bot.ended:
		print("FAIL ", bot.get_last_error())

	print("TEST package.it_has_the_licence_and_no_tests")
	if not FileAccess.file_exists("res://addons/foothold/LICENSE"):
		print("FAIL there is no licence")
	if ClassDB.class_exists("FootholdEngineTests"):
		print("FAIL the tests are in the library")
	print("DONE")
	quit()
