extends SceneTree
## Times Foothold against the engine's floor, in turns within one run, and prints the medians.

const Art = preload("res://art.gd")
const ROUNDS = {120: 101, 1200: 21, 12000: 7}
## Godot's terrain solver takes seconds, and so runs on fewer of the rounds.
const SOLVER_ROUNDS = {120: 5, 1200: 3, 12000: 1}
const ROW = "SAY %6s %7s %8s %9s %8s %8s %13s %16s %16s"
const COLUMNS = [
	"tiles",
	"cells",
	"floor",
	"generate",
	"apply",
	"ours",
	"ours / floor",
	"terrain_connect",
	"connect / apply"
]


func _initialize():
	await process_frame
	var version = Engine.get_version_info().string
	print("SAY Godot %s on %s, medians in ms" % [version, OS.get_processor_name()])
	var setups = {
		"The default art": {},
		"The default art, with generated collision":
		{collision_mode = MapApplier.COLLISION_GENERATED},
		"A 47-tile terrain, from_tile_set()":
		{catalog = MapResourceCatalog.from_tile_set(Art.terrain_set())},
	}
	for title in setups:
		print("SAY ", title)
		print(ROW % COLUMNS)
		for length in ROUNDS:
			await _measure(length, setups[title])
	print("DONE")
	quit()


func _measure(length, settings):
	var generator = MapGenerator.new()
	var applier = MapApplier.new()
	root.add_child(generator)
	root.add_child(applier)
	applier.spawn_entities = false
	for field in settings:
		applier.set(field, settings[field])
	generator.catalog = applier.catalog
	generator.config.length_tiles = length
	var times = {cells = [], floor = [], generate = [], apply = [], ours = [], solver = []}
	for map_seed in ROUNDS[length]:
		generator.seed = map_seed
		var began = Time.get_ticks_usec()
		var map = generator.generate()
		times.generate.append(_since(began))
		applier.apply(map)
		times.ours.append(_since(began))
		times.apply.append(times.ours[-1] - times.generate[-1])

		var layers = applier.find_children("*", "TileMapLayer", true, false).map(_copy_of)
		applier.clear()
		await process_frame
		times.cells.append(
			layers.reduce(func(sum, layer): return sum + layer.get_used_cells().size(), 0)
		)
		times.floor.append(await _repaint(layers, FootholdEngineTests.time_set_cells))
		# The default set has ten terrains, which would slow the solver unfairly.
		if applier.catalog and map_seed < SOLVER_ROUNDS[length]:
			times.solver.append(await _repaint(layers, _time_solver))
		for layer in layers:
			layer.free()

	var figures = [length, _median(times.cells)]
	for kind in ["floor", "generate", "apply", "ours"]:
		figures.append("%.2f" % _median(times[kind]))
	figures.append("%.2f" % (_median(times.ours) / _median(times.floor)))
	var solver = _median(times.solver) if times.solver else 0.0
	figures += ["%.0f" % solver, "%.1f" % (solver / _median(times.apply))] if solver else ["", ""]
	print(ROW % figures)
	generator.free()
	applier.free()


func _copy_of(layer):
	var copy = TileMapLayer.new()
	copy.tile_set = layer.tile_set
	copy.tile_map_data = layer.tile_map_data
	return copy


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
	var cells = layer.get_used_cells().filter(
		func(cell): return layer.get_cell_tile_data(cell).terrain != -1
	)
	if cells.is_empty():
		return 0.0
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
