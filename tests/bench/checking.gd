extends "res://bench/turns.gd"
## Checking a hand-made level again after one painted cell, against the floor for its cells.

const Level = preload("res://levels.gd")
const ROW = "SAY %-26s %7s %7s %8s %8s %8s %14s"
const SIZE = Vector2i(1000, 100)
const TURNS = 15


func measure_all():
	print(ROW % ["level", "cells", "status", "floor", "first", "again", "again / floor"])
	await _measure("Ramps", false, false)
	await _measure("Ramps and half blocks", true, false)
	await _measure("Ramps and a gap to mend", false, true)


func _measure(title, has_half_blocks, is_broken):
	var level = _hills(has_half_blocks, is_broken)
	root.add_child(level.root)
	var checker = FootholdChecker.new()
	checker.jump_profile = JumpProfile.preset("snappy")
	var began = Time.get_ticks_usec()
	var report = checker.check_scene(level.root)
	var first = since(began)
	var rock = level.layer.get_cell_atlas_coords(Vector2i(0, SIZE.y - 1))
	var places = _level_places(level.layer, rock)
	var times = {floor = [], again = []}
	for turn in TURNS:
		times.floor.append(await repaint([level.layer]))
		# Each block stands on the route, so that there are new jumps to simulate.
		level.layer.set_cell(places[turn * places.size() / TURNS], 0, rock)
		await process_frame
		began = Time.get_ticks_usec()
		report = checker.check_scene(level.root)
		times.again.append(since(began))
		if report.status != ("broken" if is_broken else "holds"):
			print("FAIL ", report.verdict, report.findings)
	var figures = [median(times.floor), first, median(times.again)]
	figures.append(figures[2] / figures[0])
	var texts = figures.map(func(figure): return "%.2f" % figure)
	print(ROW % ([title, cells_in([level.layer]), report.status] + texts))
	level.root.free()


## Hills with ramps of both slopes, steps, pits and platforms. The ground is filled to the bottom.
func _hills(has_half_blocks, is_broken):
	var level = Level.new(Vector2.ZERO)
	var rock = level.tile()
	var plank = level.tile([0, 0, 1, 0, 1, 0.25, 0, 0.25], true)
	var half = level.tile([0, 0.5, 1, 0.5, 1, 1, 0, 1])
	var ramps = [
		[level.tile([0, 1, 1, 0, 1, 1])],
		[level.tile([0, 1, 1, 0.5, 1, 1]), level.tile([0, 0.5, 1, 0, 1, 1, 0, 1])]
	]
	var dice = RandomNumberGenerator.new()
	dice.seed = 1
	var x = 0
	var top = 10
	var is_rising = false
	while x < SIZE.x - 40:
		level.paint(rock, x, top, 8, SIZE.y - top)
		if dice.randf() < 0.3:
			level.paint(plank, x + 2, top - 3, 3)
		elif has_half_blocks and x > 0:
			level.paint(half, x + 5, top - 1, 2)
		x += 8
		is_rising = top > SIZE.y - 10 or (is_rising and top > 10)
		if is_broken and x > SIZE.x / 2.0:
			is_broken = false
			x += 9
		elif dice.randf() < 0.3:
			x += dice.randi_range(0, 4)
			top += -1 if is_rising else 2
		else:
			var ramp = ramps[dice.randi() % 2].duplicate()
			var flip = 0 if is_rising else TileSetAtlasSource.TRANSFORM_FLIP_H
			if not is_rising:
				ramp.reverse()
			for _row in dice.randi_range(2, 6):
				var row = top - 1 if is_rising else top
				for tile in ramp:
					level.paint(tile, x, row, 1, 1, flip)
					level.paint(rock, x, row + 1, 1, SIZE.y - row - 1)
					x += 1
				top += -1 if is_rising else 1
	level.paint(rock, x, top, SIZE.x - x, SIZE.y - top)
	level.paint(rock, 0, 0, 1, 10)
	level.root.get_node("Goal").position = Vector2(SIZE.x - 2.5, top) * Level.TILE
	return level


## The empty cells that have level ground for two cells to each side, from left to right.
func _level_places(layer, rock):
	var is_a_floor = func(cell):
		return (
			layer.get_cell_atlas_coords(cell) == rock
			and layer.get_cell_source_id(cell + Vector2i.UP) == -1
		)
	var places = []
	for cell in layer.get_used_cells().filter(is_a_floor):
		if cell.x > 8 and range(-2, 3).all(func(x): return is_a_floor.call(cell + Vector2i(x, 0))):
			places.append(cell + Vector2i.UP)
	places.sort()
	return places
