extends "res://bench/turns.gd"
## Generating on the worker, against generating on the main thread.

const ROW = "SAY %8d %10.2f %10.2f %6.2f"


func measure_all():
	print("SAY Tiles, generate(), generate_async() after its first map, and their ratio")
	for length in ROUNDS:
		var generator = MapGenerator.new()
		root.add_child(generator)
		generator.config.length_tiles = length
		var times = {at_once = [], on_the_worker = []}
		for map_seed in ROUNDS[length] + 1:
			generator.seed = map_seed
			var began = Time.get_ticks_usec()
			generator.generate()
			times.at_once.append(since(began))
			times.on_the_worker.append(_time_on_the_worker(generator))
		var at_once = median(times.at_once.slice(1))
		var on_the_worker = median(times.on_the_worker.slice(1))
		print(ROW % [length, at_once, on_the_worker, on_the_worker / at_once])
		generator.free()


## It polls without a pause, so that the wait for the next frame is not counted.
func _time_on_the_worker(generator):
	var maps = []
	var began = Time.get_ticks_usec()
	generator.generate_async().connect(maps.append, CONNECT_ONE_SHOT)
	while maps.is_empty():
		generator._poll()
	return since(began)
