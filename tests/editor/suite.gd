@tool
extends "res://suite.gd"


func _open_new_scene():
	var packed = PackedScene.new()
	packed.pack(world)
	var path = scratch_file("level.tscn")
	ResourceSaver.save(packed, path)
	EditorInterface.open_scene_from_path(path)
	await ticks(3)
	return EditorInterface.get_edited_scene_root()


func _add_owned(node, scene):
	scene.add_child(node, true)
	node.owner = scene
	return node


func _save(scene):
	# A preview needs a screen.
	EditorInterface.save_scene_as(scene.scene_file_path, false)


func test_a_map_is_built_saved_and_reopened():
	var scene = await _open_new_scene()
	var generator = _add_owned(MapGenerator.new(), scene)
	generator.applier = _add_owned(MapApplier.new(), scene)
	generator.config.length_tiles = 60
	var map = generator.generate()
	var start = generator.applier.get_player().position
	var cells = generator.applier.get_ground_layer().get_used_cells().size()
	var nodes = find_all(scene, "").size()
	await ticks(10)
	same(generator.applier.get_player().position, start, "the player's position")
	same(find_all(scene, "FootholdEnemy"), [], "enemies")

	_save(scene)
	EditorInterface.reload_scene_from_path(scene.scene_file_path)
	await ticks(3)
	scene = EditorInterface.get_edited_scene_root()
	generator = scene.get_node("MapGenerator")
	same(generator.config.length_tiles, 60, "the length")
	same(generator.applier.get_map().to_json(), map.to_json(), "the map")
	same(generator.applier.get_ground_layer().get_used_cells().size(), cells, "cells")
	same(find_all(scene, "").size(), nodes, "nodes")


func test_number_fields_have_ranges():
	for settings in [MapGenerationConfig.new(), JumpProfile.new()]:
		for property in settings.get_property_list():
			if property.type in [TYPE_INT, TYPE_FLOAT]:
				check(property.hint != PROPERTY_HINT_NONE, property.name + " has a range")
