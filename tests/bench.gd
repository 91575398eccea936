extends SceneTree
## Times Foothold against the engine's floor, in turns within one run, and prints the medians.

const ROUNDS = {120: 101, 1200: 21, 12000: 7}
## Godot's terrain solver takes seconds, and so runs on fewer of the rounds.
const SOLVER_ROUNDS = {120: 5, 1200: 3, 12000: 1}
const ROW = "SAY %8s %8s %10s %10s %18s %13s %14s"


func _initialize():
	await process_frame
	var version = Engine.get_version_info().string
	print("SAY Godot %s on %s, medians in ms" % [version, OS.get_processor_name()])
	var columns = ["tiles", "cells", "floor", "ours", "terrain_connect"]
	print(ROW % (columns + ["ours / floor", "of it generate"]))
	for length in ROUNDS:
		await _measure(length)
	print("DONE")
	quit()


func _measure(length):
	var generator = MapGenerator.new()
	var applier = MapApplier.new()
	root.add_child(generator)
	root.add_child(applier)
	applier.spawn_entities = false
	generator.config.length_tiles = length
	var times = {cells = [], floor = [], ours = [], solver = [], generate = []}
	for map_seed in ROUNDS[length]:
		generator.seed = map_seed
		var began = Time.get_ticks_usec()
		var map = generator.generate()
		times.generate.append(_since(began))
		applier.apply(map)
		times.ours.append(_since(began))

		var layers = [
			applier.get_ground_layer().duplicate(), applier.get_platform_layer().duplicate()
		]
		applier.clear()
		await process_frame
		times.cells.append(layers[0].get_used_cells().size() + layers[1].get_used_cells().size())
		times.floor.append(await _repaint(layers, FootholdEngineTests.time_set_cells))
		if map_seed < SOLVER_ROUNDS[length]:
			times.solver.append(await _repaint(layers, _time_solver))
		for layer in layers:
			layer.free()

	var figures = [length, _median(times.cells)]
	for kind in ["floor", "ours", "solver"]:
		figures.append("%.2f" % _median(times[kind]))
	figures.append("%.2f" % (_median(times.ours) / _median(times.floor)))
	figures.append("%.2f" % (_median(times.generate) / _median(times.floor)))
	print(ROW % figures)
	generator.free()
	applier.free()


## The milliseconds that `paint` takes to copy each layer into an empty one.
func _repaint(layers, paint):
	var total = 0.0
	var copies = []
	for layer in layers:
		var copy = TileMapLayer.new()
		copy.tile_set = layer.tile_set
		root.add_child(copy)
		total += paint.call(layer, copy)
		copies.append(copy)
	for copy in copies:
		copy.free()
	await process_frame
	return total


func _time_solver(layer, copy):
	var cells = layer.get_used_cells()
	var terrain = layer.get_cell_tile_data(cells[0]).terrain
	var began = Time.get_ticks_usec()
	copy.set_cells_terrain_connect(cells, 0, terrain)
	copy.update_internals()
	return _since(began)


func _since(began):
	return (Time.get_ticks_usec() - began) / 1000.0


func _median(values):
	values.sort()
	return values[values.size() >> 1]
