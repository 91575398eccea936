extends "res://bench/turns.gd"
## What ten times the length costs. The memory here is Godot's own count.

const ROW = "SAY %-18s %10s %10s %10s %8s %8s"


func measure_all():
	var by_length = []
	for length in ROUNDS:
		by_length.append(await _measure(length))
	print(ROW % ([""] + ROUNDS.keys() + ["1200/120", "12000/1200"]))
	for kind in by_length[0]:
		var figures = by_length.map(func(samples): return float(median(samples[kind])))
		figures += [figures[1] / figures[0], figures[2] / figures[1]]
		print(ROW % ([kind] + figures.map(func(figure): return "%.1f" % figure)))


func _measure(length):
	var pair = pair_for(length)
	var checker = FootholdChecker.new()
	var samples = {generate = [], check = [], apply = [], apply_kb = [], cells = [], floor = []}
	for map_seed in ROUNDS[length]:
		pair[0].seed = map_seed
		var began = Time.get_ticks_usec()
		var map = pair[0].generate()
		samples.generate.append(since(began))
		var text = map.to_text()
		began = Time.get_ticks_usec()
		checker.check_text(text)
		samples.check.append(since(began))
		var memory = OS.get_static_memory_usage()
		began = Time.get_ticks_usec()
		pair[1].apply(map)
		samples.apply.append(since(began))
		samples.apply_kb.append((OS.get_static_memory_usage() - memory) / 1000.0)
		var layers = await take_layers(pair[1])
		samples.cells.append(cells_in(layers))
		samples.floor.append(await repaint(layers))
		free_all(layers)
	free_all(pair)
	return samples
