extends SceneTree
## What the benchmarks of stages share. They time Foothold and the engine's floor in turns.

const ROUNDS = {120: 201, 1200: 21, 12000: 7}


func _initialize():
	await process_frame
	var version = Engine.get_version_info().string
	print("SAY Godot %s on %s, medians in ms" % [version, OS.get_processor_name()])
	await measure_all()
	print("DONE")
	quit()


func measure_all():
	pass


## A generator, and an applier that builds the terrain alone.
func pair_for(length, settings = {}):
	var generator = MapGenerator.new()
	var applier = MapApplier.new()
	root.add_child(generator)
	root.add_child(applier)
	applier.spawn_entities = false
	for field in settings:
		applier.set(field, settings[field])
	generator.catalog = applier.catalog
	generator.config.length_tiles = length
	return [generator, applier]


## Copies of the applier's layers, which is then cleared.
func take_layers(applier):
	var copies = []
	for layer in applier.find_children("*", "TileMapLayer", true, false):
		copies.append(TileMapLayer.new())
		copies[-1].tile_set = layer.tile_set
		copies[-1].tile_map_data = layer.tile_map_data
	applier.clear()
	await process_frame
	return copies


## The milliseconds that `paint` takes to copy each layer into an empty one.
func repaint(layers, paint = FootholdEngineTests.time_set_cells):
	var total = 0.0
	var copies = []
	for layer in layers:
		var copy = TileMapLayer.new()
		copy.tile_set = layer.tile_set
		root.add_child(copy)
		total += paint.call(layer, copy)
		copies.append(copy)
	free_all(copies)
	await process_frame
	return total


func cells_in(layers):
	return layers.reduce(func(sum, layer): return sum + layer.get_used_cells().size(), 0)


func free_all(nodes):
	for node in nodes:
		node.free()


func since(began):
	return (Time.get_ticks_usec() - began) / 1000.0


func median(values):
	values.sort()
	return values[values.size() >> 1]
