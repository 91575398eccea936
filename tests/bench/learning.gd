extends "res://bench/turns.gd"
## Learning from a painted level, against the floor for its cells.

const Painted = preload("res://painted.gd")
const ROW = "SAY %-24s %7s %8s %9s %17s"
const TURNS = 15


func measure_all():
	print(ROW % ["level", "cells", "floor", "learning", "learning / floor"])
	var levels = {
		"Solid ground": [1200, {}],
		"Outlined ground": [1200, {is_outlined = true}],
		"With a sky in tiles": [400, {has_sky = true}],
	}
	for title in levels:
		var pair = pair_for(levels[title][0])
		pair[0].seed = 1
		var level = Painted.level(Painted.rows_of(pair[0].generate()), levels[title][1])
		free_all(pair)
		var times = {floor = [], learning = []}
		for _turn in TURNS:
			times.floor.append(await repaint(level.get_children()))
			var began = Time.get_ticks_usec()
			MapResourceCatalog.from_level(level)
			times.learning.append(since(began))
		var figures = [median(times.floor), median(times.learning)]
		figures.append(figures[1] / figures[0])
		var texts = figures.map(func(figure): return "%.2f" % figure)
		print(ROW % ([title, cells_in(level.get_children())] + texts))
		level.free()
