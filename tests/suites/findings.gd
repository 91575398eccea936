extends "res://suite.gd"
## Levels with no goal, the names of cells, and the mends that a report offers.

const Level = preload("res://levels.gd")

var _checker = FootholdChecker.new()


func _init():
	_checker.jump_profile = JumpProfile.preset("snappy")


## It is painted with tiles, and has a floor from column 0 to 9.
func _painted(goal = null):
	var level = Level.new(goal)
	level.paint(level.tile(), 0, 10, 10, 2)
	add(level.root)
	return level


func _rock(level):
	return level.layer.get_cell_atlas_coords(Vector2i(0, 11))


func _mended(level):
	var mend = _checker.check_scene(level.root).mend
	if not check(not mend.is_empty(), "it offers a mend"):
		return {}
	for cell in mend.cells:
		mend.layer.set_cell(cell.coords, cell.source_id, cell.atlas_coords, cell.alternative_tile)
	var report = _checker.check_scene(level.root)
	same(report.status, mend.status, report.verdict)
	return mend


func test_a_level_with_no_goal_gets_an_answer():
	var level = _painted()
	level.paint(_rock(level), 13, 10, 4)
	level.paint(_rock(level), 40, 10, 4)
	level.coin(14.5, 9)
	var report = _checker.check_scene(level.root)
	same([report.status, report.has_goal, report.finishable], ["holds", false, false])
	says(report.verdict, "gets to 2 of its 3 floors")
	same(report.reachable.size(), 14, "the places to stand")
	check(Vector2(16.5, 9.5) * TILE in report.reachable, "the far end is reached")

	level.paint(_rock(level), 17, 18, 4)
	report = _checker.check_scene(level.root)
	same([report.status, Array(report.traps)], ["unsure", [Vector2(17.5, 17.5) * TILE]])
	says(report.findings, "(17, 17) has no proven way back")

	level.coin(41.5, 10)
	report = _checker.check_scene(level.root)
	same([report.status, Array(report.unreachable)], ["broken", [Vector2(41.5, 9.5) * TILE]])
	says(report.verdict, "1 collectible is out of reach, and 1 place has no way back")


func test_what_is_not_read_may_lead_to_a_collectible():
	var level = _painted()
	level.coin(8.5, 2)
	same(_checker.check_scene(level.root).status, "broken")
	level.box(6, 9, 1, 1, Level.with_script(Area2D.new(), "var a")).collision_mask = 2
	same(_checker.check_scene(level.root).status, "unsure")


func test_the_text_form_needs_no_goal():
	says(_checker.check_text("S...\n####").verdict, "nothing is marked as a collectible")
	same(_checker.check_text("S..o\n####").status, "holds")
	says(_checker.check_text("S............o\n##..........##").findings, "(13, 0) is out of reach")


func test_cells_are_named_as_the_layer_names_them():
	for scale in [Vector2.ONE, Vector2(3, 3), Vector2(-2, 2)]:
		var level = _painted(Vector2(25.5, 10))
		level.paint(_rock(level), 19, 10, 10, 2)
		level.root.transform = Transform2D(0, scale, 0, Vector2(-333, 57))
		level.layer.position = Vector2(5, -3)
		var report = _checker.check_scene(level.root)
		says(report.verdict, "past (9, 9): gap of 9")
		var place = level.layer.to_global(level.layer.map_to_local(Vector2i(9, 9)))
		near(report.farthest.distance_to(place), 0, 0.01, "the distance to that cell")
		level.coin(5.8, 1)
		same(_checker.check_scene(level.root).finding_cells, [Vector2i(5, 0)] as Array[Vector2i])
		same(_mended(level).get("status"), "broken", "with the coin, the status")
		check(_checker.check_scene(level.root).finishable, "the mend leads to the goal")


func test_a_gap_a_cliff_a_trap_and_a_high_coin_are_mended():
	for fault in ["gap", "cliff", "trap", "coin"]:
		var top = 5 if fault == "cliff" else 10
		var level = _painted(Vector2(25.5, top))
		var first = {gap = 19, trap = 14}.get(fault, 10)
		level.paint(_rock(level), first, top, 30 - first, 15 - top)
		if fault == "trap":
			level.paint(_rock(level), 9, 12, 1, 3)
			level.paint(_rock(level), 9, 15, 6)
		elif fault == "coin":
			level.coin(12.5, 4)
		same(_mended(level).get("status"), "holds", fault)
		same(_checker.check_scene(level.root).mend, {}, "the mend of a level that holds")


func test_a_mend_is_made_of_the_tiles_that_the_layer_has_in_such_places():
	var level = _painted(Vector2(25.5, 10))
	level.paint(_rock(level), 19, 10, 10, 2)
	var grass = level.tile()
	level.paint(grass, 0, 10, 10)
	level.paint(grass, 19, 10, 10)
	var tiles_offered = func():
		return _checker.check_scene(level.root).mend.cells.map(func(cell): return cell.atlas_coords)
	same(tiles_offered.call(), [grass, grass])
	var ends = [0, 1].map(func(_end): return level.tile([0, 0, 1, 0, 1, 0.2, 0, 0.2], true))
	level.paint(ends[0], 3, 8)
	level.paint(ends[1], 4, 8)
	same(tiles_offered.call(), ends)
	says(_mended(level).description, "add a platform from (13, 10) to (14, 10)")


func test_no_mend_is_offered_where_one_platform_is_too_little():
	var level = _painted(Vector2(35.5, 10))
	level.paint(_rock(level), 30, 10, 10, 2)
	var report = _checker.check_scene(level.root)
	same([report.status, report.mend], ["broken", {}])
