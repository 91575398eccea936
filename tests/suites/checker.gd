extends "res://suite.gd"

const Art = preload("res://art.gd")

var _checker = FootholdChecker.new()


func _init():
	_checker.jump_profile = JumpProfile.preset("snappy")


func _marker(name, x, y, node = Marker2D.new()):
	node.name = name
	node.position = Vector2(x, y) * TILE
	return add(node)


func _slab(rect, node = StaticBody2D.new(), one_way = false):
	var body = Art.boxed(node, rect.size * TILE, "", one_way).instantiate()
	body.position = rect.get_center() * TILE
	return add(body)


func test_applied_maps_hold_until_they_are_edited():
	world.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(-333, 50))
	for mode in [MapApplier.COLLISION_AUTO, MapApplier.COLLISION_GENERATED]:
		var applier = dressed(
			{collision_mode = mode, spawn_enemies = true}, 4, {gimmick_density = 0.6}
		)
		var report = _checker.check_scene(world)
		check(report.holds and report.cautious.is_empty(), [report.verdict, report.findings])
		var layer = applier.get_ground_layer()
		var floor_cell = applier.get_map().get_start_cell() + Vector2i.DOWN
		for y in floor_cell.y:
			layer.set_cell(
				Vector2i(floor_cell.x + 2, y), 0, layer.get_cell_atlas_coords(floor_cell)
			)
		report = _checker.check_scene(world)
		says(report.verdict, "rise of %d; this jump safely climbs 3" % floor_cell.y)
		same(
			report.farthest,
			layer.to_global(layer.map_to_local(floor_cell + Vector2i(1, -1))),
			"the farthest place"
		)
		applier.free()


func test_a_maps_side_wall_closes_a_hollow_in_its_ground():
	var applier = dressed({}, 4)
	var map = applier.get_map()
	for x in range(map.get_size().x - 4, map.get_size().x):
		for depth in [3, 4]:
			applier.get_ground_layer().erase_cell(Vector2i(x, map.get_goal_cell().y + depth))
		applier.get_ground_layer().set_cell(
			Vector2i(x, map.get_goal_cell().y + 5), 0, _fill_of(applier)
		)
	same(_checker.check_scene(world).findings.size(), 0, "the findings")
	applier.find_child("Walls", true, false).free()
	check(not _checker.check_scene(world).traps.is_empty(), "it is a trap without the wall")


func _fill_of(applier):
	var cell = applier.get_map().get_goal_cell() + Vector2i(0, 2)
	return applier.get_ground_layer().get_cell_atlas_coords(cell)


func test_it_reads_an_old_tile_map_and_static_bodies():
	var old = add(ClassDB.instantiate("TileMap"))
	old.tile_set = Art.terrain_set()
	for x in range(-6, 0):
		old.set_cell(0, Vector2i(x, 0), 0, Vector2i.ZERO)
	_marker("Player", -4.5, -3, CharacterBody2D.new())
	_marker("Exit", 10.5, 0)
	_slab(Rect2(8, 0, 5, 1))
	says(_checker.check_scene(world).verdict, "gap of 8; this jump safely clears 5")
	_slab(Rect2(3, 0, 2, 0.25), StaticBody2D.new(), true)
	var report = _checker.check_scene(world)
	same([report.holds, report.route.size()], [true, 2], "holds, and the moves")
	_slab(Rect2(3, -1, 2, 1), Area2D.new()).add_to_group("hazards")
	check(not _checker.check_scene(world).finishable, "a hazard spoils the step")


func test_it_says_what_it_ignored_and_where_shapes_are_partial():
	_slab(Rect2(0, 0, 20, 1))
	var ramp = add(CollisionPolygon2D.new(), add(StaticBody2D.new()))
	ramp.polygon = [Vector2(8, 0) * TILE, Vector2(9, -1) * TILE, Vector2(9, 0) * TILE]
	_slab(Rect2(3, -3, 2, 1), RigidBody2D.new()).name = "Lift"
	_slab(Rect2(3, -5, 2, 1), Area2D.new()).name = "Wind"
	_marker("Coin", 4.5, -9).add_to_group("collectibles")
	var report = _checker.check_between(world, _marker("A", 1.5, 0), _marker("B", 18.5, 0))
	same(report.cautious, PackedVector2Array([Vector2(8.5, -0.5) * TILE]), "the partial cells")
	same(
		report.unreachable, PackedVector2Array([Vector2(4.5, -9.5) * TILE]), "what is out of reach"
	)
	says(report.ignored, "Lift moves")
	says(report.ignored, "Wind is an area")
	check(report.finishable and not report.holds, report.verdict)


func test_it_reads_text_and_refuses_bad_input():
	check(_checker.check_text("S---G\nXX-XX", "X=#,-=.").holds, "the text holds")
	expect("line 2, column 1")
	says(_checker.check_text("S.G\n?##").error, "'?'")
	expect("there is no start")
	same(_checker.check_scene(world).holds, false, "holds")


func test_the_goal_is_guessed_by_whole_words_and_never_between_two():
	_slab(Rect2(0, 5, 6, 1))
	_slab(Rect2(16, 5, 6, 1))
	_marker("Player", 1, 5, CharacterBody2D.new())
	_marker("OutdoorLamp", 3, 5)
	var end = _marker("LevelEnd", 20, 5)
	says(_checker.check_scene(world).verdict, "gap of 10")
	says(_checker.check_scene(world).verdict, "the goal is taken to be LevelEnd")
	end.name = "Door2"
	_marker("Door", 2, 5)
	expect("could be the goal")
	same(_checker.check_scene(world).holds, false, "holds")


func test_disabled_bodies_are_no_ground_and_shapes_off_the_grid_are():
	_slab(Rect2(0, 5, 6, 1))
	_slab(Rect2(16, 5, 6, 1))
	_marker("Player", 1, 5, CharacterBody2D.new())
	_marker("Goal", 20, 5)
	var stone = _slab(Rect2(9, 5, 4, 1))
	check(_checker.check_scene(world).holds, "it holds with the stone")
	stone.process_mode = Node.PROCESS_MODE_DISABLED
	says(_checker.check_scene(world).ignored, "is disabled")
	same(_checker.check_scene(world).finishable, false, "without it")
	_slab(Rect2(9, 5.3, 4, 1))
	check(_checker.check_scene(world).holds, "it holds with a sunken stone")


func test_many_half_tiles_elsewhere_leave_the_floor_alone():
	_slab(Rect2(0, 5, 11, 1))
	for x in 14:
		_slab(Rect2(x, 7.5, 1, 0.5))
	_marker("Player", 1, 5, CharacterBody2D.new())
	_marker("Goal", 9, 5)
	check(_checker.check_scene(world).finishable, _checker.check_scene(world).verdict)


func test_a_built_stage_is_checked_for_its_own_jump_unless_one_is_given():
	var applier = add(MapApplier.new())
	var checker = FootholdChecker.new()
	expect("apply a map first")
	checker.check_scene(world)
	applier.apply(drawn(["S..........G", "##........##"], "snappy_double"))
	check(checker.check_scene(world).holds, "it holds for its own jump")
	checker.jump_profile = JumpProfile.new()
	says(checker.check_scene(world).verdict, "gap of 8")
