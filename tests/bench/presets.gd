extends "res://bench/turns.gd"
## Generating and proving alone, as a share of the floor.

const ROW = "SAY %-16s %14s %14s %14s"


func measure_all():
	print("SAY Generating and proving / floor, and in brackets for the first stage with that jump")
	print(ROW % ([""] + ROUNDS.keys()))
	for preset in JumpProfile.get_preset_names():
		var row = [preset]
		for length in ROUNDS:
			row.append(await _measure(preset, length))
		print(ROW % row)


func adjust(_config):
	pass


func _measure(preset, length):
	var pair = pair_for(length)
	pair[0].jump_profile = JumpProfile.preset(preset)
	pair[0].config.fit_to(pair[0].jump_profile)
	adjust(pair[0].config)
	var times = {later = [], first = [], floor = []}
	for map_seed in ROUNDS[length]:
		pair[0].seed = map_seed
		var began = Time.get_ticks_usec()
		var map = pair[0].generate()
		times.later.append(since(began))
		pair[1].apply(map)
		var layers = await take_layers(pair[1])
		times.floor.append(await repaint(layers))
		free_all(layers)
		# A new thread has proven nothing yet.
		var fresh = Thread.new()
		fresh.start(_time_of.bind(pair[0].duplicate()))
		times.first.append(fresh.wait_to_finish())
	free_all(pair)
	var floor_time = median(times.floor)
	return "%.2f (%.2f)" % [median(times.later) / floor_time, median(times.first) / floor_time]


func _time_of(generator):
	var began = Time.get_ticks_usec()
	generator.generate()
	var time = since(began)
	generator.free()
	return time
