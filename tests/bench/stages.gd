extends "res://bench/turns.gd"
## Generating, proving and applying, against the floor and against Godot's terrains.

const Art = preload("res://art.gd")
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


func measure_all():
	var setups = {
		"The default art, with a new applier for each map": {is_new = true},
		"The default art, with one applier": {},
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


func _measure(length, settings):
	var is_new = settings.has("is_new")
	var pair = [] if is_new else pair_for(length, settings)
	var times = {cells = [], floor = [], generate = [], apply = [], ours = [], solver = []}
	for map_seed in ROUNDS[length]:
		var began = Time.get_ticks_usec()
		if is_new:
			pair = pair_for(length)
		var generator = pair[0]
		var applier = pair[1]
		generator.seed = map_seed
		var map = generator.generate()
		times.generate.append(since(began))
		applier.apply(map)
		times.ours.append(since(began))
		times.apply.append(times.ours[-1] - times.generate[-1])

		var layers = await take_layers(applier)
		times.cells.append(cells_in(layers))
		times.floor.append(await repaint(layers))
		# The default set has ten terrains, which would slow the solver unfairly.
		if applier.catalog and map_seed < SOLVER_ROUNDS[length]:
			times.solver.append(await repaint(layers, _time_solver))
		free_all(layers)
		if is_new:
			free_all(pair)
			pair = []

	var figures = [length, median(times.cells)]
	for kind in ["floor", "generate", "apply", "ours"]:
		figures.append("%.2f" % median(times[kind]))
	figures.append("%.2f" % (median(times.ours) / median(times.floor)))
	var solver = median(times.solver) if times.solver else 0.0
	figures += ["%.0f" % solver, "%.1f" % (solver / median(times.apply))] if solver else ["", ""]
	print(ROW % figures)
	free_all(pair)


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
	return since(began)
