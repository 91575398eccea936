extends Node2D
## What a snippet of the manual may take for granted. `snippets.gd` sets it up.


class Pool:
	func take():
		return Node2D.new()

	func take_all_back():
		pass


var generator: MapGenerator
var applier: MapApplier
var level: Node
var streamer: FootholdStreamer
var dungeon: FootholdDungeon
var pool = Pool.new()
var hearts = 3


func set_up(parent):
	set_meta("patrol_bounds", Vector2(0, 64))
	generator = MapGenerator.new()
	applier = MapApplier.new()
	streamer = FootholdStreamer.new()
	dungeon = FootholdDungeon.new()
	dungeon.applier = MapApplier.new()
	level = applier
	generator.applier = applier
	dungeon.applier.position.y = 10000
	streamer.position.y = -10000
	for node in [generator, applier, streamer, dungeon, dungeon.applier]:
		parent.add_child(node)
	for node in [generator, streamer, dungeon]:
		node.seed = 1
	generator.jump_profile = JumpProfile.preset("snappy")
	generator.generate()
	streamer.start()
	dungeon.generate()
