extends "res://suite.gd"
## The checker reads each thing that can act on a body, or names it. Each level has a floor
## in row 10, from column 0 to 29.

const Art = preload("res://art.gd")
const WALL = Rect2(14, 0, 1, 10)

var _checker = FootholdChecker.new()
var _tiles
var _ground
var _one_way
var _spare


class Vanishing:
	extends TileMapLayer

	func _use_tile_data_runtime_update(cell):
		return cell.x >= 10 and cell.x < 20

	func _tile_data_runtime_update(_cell, data):
		data.set_collision_polygons_count(0, 0)


func _init():
	_checker.jump_profile = JumpProfile.preset("snappy")


## Its columns from 10 on have a gap.
func _level(gap = 0, layer = TileMapLayer.new()):
	_tiles = Art.empty_set(Vector2i(16, 16), [1, 4])
	var row = Art.add_row(_tiles, 3, 0)
	Art.add_shape(_tiles, row[0])
	Art.add_shape(_tiles, row[1], Art.FULL, true)
	_one_way = row[1]
	_spare = row[2]
	var level = Node2D.new()
	_ground = _layer(level, "Ground", Rect2i(0, 10, 30, 1), 0, layer)
	for x in gap:
		_ground.erase_cell(Vector2i(10 + x, 10))
	var player = _box(level, "Player", CharacterBody2D.new(), Rect2(2, 9.2, 0.7, 0.8))
	player.collision_layer = 2
	add(Marker2D.new(), level).name = "Goal"
	level.get_node("Goal").position = Vector2(27.5, 10) * TILE
	return level


func _layer(level, name, cells, tile, layer = TileMapLayer.new()):
	layer.name = name
	layer.tile_set = _tiles
	for x in range(cells.position.x, cells.end.x):
		for y in range(cells.position.y, cells.end.y):
			layer.set_cell(Vector2i(x, y), 0, Vector2i(tile, 0))
	return add(layer, level)


func _box(level, name, node, rect, source = ""):
	var body = Art.boxed(node, rect.size * TILE, source).instantiate()
	body.name = name
	body.position = rect.get_center() * TILE
	return add(body, level)


func _shaped(level, name, shape, node = StaticBody2D.new()):
	node.name = name
	add(CollisionShape2D.new(), node).shape = shape
	return add(node, level)


func _watcher(level, name, rect):
	var area = _box(level, name, Area2D.new(), rect, "var damage = 1")
	area.collision_mask = 2
	return area


## The answer has to be the same outside the tree and inside it.
func _is(level, status, named = ""):
	var outside = _checker.check_scene(level)
	var inside = _checker.check_scene(add(level))
	for report in [outside, inside]:
		same([report.status, report.holds], [status, status == "holds"], report.verdict)
		same(report.doubts.is_empty(), status != "unsure", "whether it has no doubts")
		same("Not finishable" in report.verdict, status == "broken" and not report.finishable)
		if named:
			says(report.verdict, named)
	level.free()
	return inside


func _scene_tiles(level, scene, cells):
	var source = TileSetScenesCollectionSource.new()
	source.create_scene_tile(scene, 1)
	_tiles.add_source(source, 1)
	for cell in cells:
		_ground.set_cell(cell, 1, Vector2i.ZERO, 1)
	return level


func test_plain_levels_hold_or_are_broken():
	_is(_level(4), "holds")
	_is(_level(9), "broken", "gap of 9")
	same(_checker.check_text("S..G\n####").status, "holds", "the text form")


func test_scene_tiles_are_read_as_soon_as_they_are_set():
	var block = Art.boxed(StaticBody2D.new(), Vector2.ONE * TILE)
	var wall = range(10).map(func(y): return Vector2i(14, y))
	var bridge = range(10, 20).map(func(x): return Vector2i(x, 10))
	_is(_scene_tiles(_level(), block, wall), "broken", "rise of 10")
	_is(_scene_tiles(_level(10), block, bridge), "holds")
	var crumbling = Art.boxed(StaticBody2D.new(), Vector2.ONE * TILE, "var seconds = 1")
	_is(_scene_tiles(_level(10), crumbling, bridge), "unsure", "has a script")
	var level = _scene_tiles(_level(), block, wall)
	_checker.check_scene(level)
	same(_ground.get_child_count(), 0, "the nodes that a check outside the tree leaves")
	level.free()


func test_one_way_shapes_count_only_if_they_face_up():
	for turn in [-PI / 2, PI]:
		var level = _level()
		var gate = _layer(level, "Gate", Rect2i(-5, -5, 10, 10), 1)
		gate.transform = Transform2D(turn, Vector2(15, 5) * TILE)
		_is(level, "unsure", "Gate has one-way tiles that do not face up")
	var mirrored = _level(10)
	_layer(mirrored, "Bridge", Rect2i(-20, 10, 10, 1), 1).scale.x = -1
	_is(mirrored, "holds")
	var turned = _level()
	var valve = _box(turned, "Valve", StaticBody2D.new(), Rect2(10, 4.5, 10, 1))
	valve.get_child(0).one_way_collision = true
	valve.rotation = -PI / 2
	_is(turned, "unsure", "Valve has a one-way shape that does not face up")
	var deep = _level(10)
	_layer(deep, "Bridge", Rect2i(10, 10, 10, 1), 1)
	_one_way.set_collision_polygon_one_way_margin(0, 0, 12)
	_is(deep, "unsure", "large margin")


func test_a_floor_that_a_script_may_remove_is_unsure():
	var report = _is(_level(0, Vanishing.new()), "unsure", "_tile_data_runtime_update, in (10, 10)")
	check(not report.finishable, "it claims no route")
	for group in ["", "harmless"]:
		var level = _level(10)
		var bridge = _box(level, "Bridge", StaticBody2D.new(), Rect2(10, 10, 10, 1), "var a")
		if group:
			bridge.add_to_group(group)
		_is(level, "holds" if group else "unsure", "" if group else "Bridge has a script")


func test_tiles_that_hurt_are_hazards():
	for way in ["data", "group", "no shape"]:
		var level = _level(0 if way == "no shape" else 10)
		var lava = _layer(level, "Pool", Rect2i(10, 9 if way == "no shape" else 10, 10, 1), 2)
		if way != "no shape":
			Art.add_shape(_tiles, _spare)
		if way == "group":
			lava.add_to_group("hazards")
		else:
			_tiles.add_custom_data_layer()
			_tiles.set_custom_data_layer_name(0, "damage")
			_tiles.set_custom_data_layer_type(0, TYPE_INT)
			_spare.set_custom_data("damage", 1)
		_is(level, "broken")


func test_what_the_players_own_areas_look_for_is_unsure():
	for mask in [0, 4]:
		var level = _level()
		Art.add_shape(_tiles, _spare, Art.FULL, false, 1)
		_layer(level, "Thicket", Rect2i(10, 9, 10, 1), 2)
		add(Area2D.new(), level.get_node("Player")).collision_mask = mask
		_is(level, "unsure" if mask else "holds", "Thicket" if mask else "")


func test_floors_that_carry_the_body_are_unsure():
	var level = _level(10)
	Art.add_shape(_tiles, _spare)
	_spare.set_constant_linear_velocity(0, Vector2(-200, 0))
	_layer(level, "Belt", Rect2i(10, 10, 10, 1), 2)
	_is(level, "unsure", "Belt has tiles with a constant velocity")
	level = _level(10)
	_box(level, "Roller", StaticBody2D.new(), Rect2(10, 10, 10, 1)).constant_angular_velocity = 2
	_is(level, "unsure", "Roller has a constant velocity")


func test_shapes_with_no_inside_are_read_or_named():
	var level = _level()
	var outline = add(CollisionPolygon2D.new(), add(StaticBody2D.new(), level))
	outline.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	outline.polygon = [Vector2(224, 0), Vector2(240, 0), Vector2(240, 160), Vector2(224, 160)]
	_is(level, "broken", "rise of 10")
	var segment = SegmentShape2D.new()
	segment.a = Vector2(160, 160)
	segment.b = Vector2(320, 160)
	level = _level(10)
	_shaped(level, "Rope", segment)
	_is(level, "holds")
	var fence = ConcavePolygonShape2D.new()
	fence.segments = [Vector2(224, 0), Vector2(224, 160)]
	level = _level()
	_shaped(level, "Fence", fence)
	_is(level, "broken")
	var ray = SeparationRayShape2D.new()
	ray.length = 160
	level = _level()
	_shaped(level, "Ray", ray).position.x = 230
	_is(level, "unsure", "Ray")


func test_a_world_boundary_is_a_floor_a_wall_or_a_kill_zone():
	var level = _level(10)
	_shaped(level, "Floor", WorldBoundaryShape2D.new()).position.y = 11 * TILE
	_is(level, "holds")
	level = _level(4)
	_shaped(level, "Bottom", WorldBoundaryShape2D.new()).position.y = 60 * TILE
	check(not _is(level, "broken").traps.is_empty(), "a floor far below is a trap")
	level = _level()
	var wall = _shaped(level, "Edge", WorldBoundaryShape2D.new())
	wall.transform = Transform2D(-PI / 2, Vector2(20, 0) * TILE)
	_is(level, "broken")
	level = _level(4)
	var zone = _shaped(level, "Zone", WorldBoundaryShape2D.new(), Area2D.new())
	zone.position.y = 12 * TILE
	zone.collision_mask = 2
	zone.body_entered.connect(print)
	_is(level, "holds")


func test_an_area_is_unsure_only_if_something_listens_and_it_is_in_the_way():
	var level = _level()
	_box(level, "Music", Area2D.new(), WALL)
	says(_is(level, "holds").ignored, "Music is an area that nothing listens to")
	level = _level()
	_watcher(level, "Laser", WALL)
	_is(level, "unsure", "Laser is an area that a script listens to, in (14, ")
	level = _level()
	_watcher(level, "Mine", Rect2(14, 9, 1, 1))
	_is(level, "holds")
	level = _level()
	var wind = _box(level, "Wind", Area2D.new(), WALL)
	wind.collision_mask = 2
	wind.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	_is(level, "unsure", "its own gravity")


func test_a_break_is_unsure_only_if_something_unread_could_mend_it():
	var level = _level(9)
	_watcher(level, "Spring", Rect2(1, 9, 1, 1))
	_is(level, "unsure", "Spring")
	level = _level(9)
	_watcher(level, "Beyond", Rect2(25, 9, 1, 1))
	_is(level, "broken", "gap of 9")


func test_what_moves_is_unsure_unless_it_is_far_away():
	for way in ["class", "animation", "path", "far"]:
		var level = _level(9)
		var node = StaticBody2D.new() if way in ["animation", "path"] else RigidBody2D.new()
		var parent = add(PathFollow2D.new(), level) if way == "path" else level
		_box(parent, "Lift", node, Rect2(500 if way == "far" else 10, 10, 2, 1))
		if way == "animation":
			var library = AnimationLibrary.new()
			library.add_animation("go", Animation.new())
			var go = library.get_animation("go")
			go.track_set_path(go.add_track(Animation.TYPE_VALUE), "Lift:position")
			add(AnimationPlayer.new(), level).add_animation_library("", library)
		_is(level, "broken" if way == "far" else "unsure", "" if way == "far" else "Lift")


func test_a_slope_is_no_doubt():
	for gap in [0, 9]:
		var level = _level()
		var ramp = add(CollisionPolygon2D.new(), add(StaticBody2D.new(), level))
		ramp.polygon = [Vector2(4, 10) * TILE, Vector2(10, 4) * TILE, Vector2(10, 10) * TILE]
		_box(level, "Plateau", StaticBody2D.new(), Rect2(10, 4, 8, 6))
		_box(level, "Tower", StaticBody2D.new(), Rect2(24, -30, 1, 40 if gap else 1))
		_is(level, "broken" if gap else "holds")


func test_a_slope_at_the_bottom_of_a_pit_is_a_trap():
	var level = _level(4)
	_layer(level, "Left", Rect2i(9, 11, 1, 9), 0)
	_layer(level, "Right", Rect2i(14, 11, 1, 9), 0)
	var bottom = add(CollisionPolygon2D.new(), add(StaticBody2D.new(), level))
	bottom.polygon = [Vector2(10, 19.2) * TILE, Vector2(14, 19.8) * TILE, Vector2(10, 20) * TILE]
	check(not _is(level, "broken").traps.is_empty(), "it has a trap")


func test_only_a_layer_that_the_player_collides_with_sets_the_grid():
	for way in ["switched off", "no shapes", "another physics layer"]:
		var level = _level(5)
		var art = _layer(level, "Art", Rect2i(0, 0, 30, 12), 0 if way == "switched off" else 2)
		art.position = Vector2(-8, -8)
		art.collision_enabled = way != "switched off"
		if way == "another physics layer":
			Art.add_shape(_tiles, _spare, Art.FULL, false, 1)
		check(_is(level, "holds").cautious.is_empty(), way)


func test_shapes_are_where_their_nodes_are_and_in_the_players_world():
	var level = _level()
	_box(level, "Wall", StaticBody2D.new(), Rect2(14, -50, 1, 10)).get_child(0).position.y = 800
	_is(level, "broken", "rise of 10")
	level = _level()
	var minimap = add(SubViewport.new(), level)
	minimap.world_2d = World2D.new()
	_box(minimap, "Wall", StaticBody2D.new(), WALL)
	_is(level, "holds")
	level = _level()
	level.get_node("Player").up_direction = Vector2.LEFT
	_is(level, "unsure", "up_direction")


func test_footholds_own_nodes_are_read_and_never_ignored():
	var catalog = MapResourceCatalog.new()
	for slot in ["collectible", "gimmick", "npc"]:
		catalog.add_scene(slot, Art.boxed(Area2D.new(), Vector2(12, 12), "var value = 1"))
	var movers = 0
	for map_seed in 12:
		var settings = {spawn_enemies = true, catalog = catalog if map_seed % 2 else null}
		var has_boss = map_seed % 3 == 0
		var config = {gimmick_density = 1.0, spawn_density = 0.2, include_boss_room = has_boss}
		var applier = dressed(settings, map_seed, config)
		movers += find_all(applier, "FootholdMovingPlatform").size()
		await ticks(100)
		var report = _checker.check_scene(world)
		same([report.status, Array(report.ignored)], ["holds", []], [map_seed, report.findings])
		applier.free()
	check(movers > 0, "there were moving platforms")


func test_a_piece_is_read_like_a_level():
	var wall = range(8, 10).map(func(y): return Vector2i(14, y))
	for source in ["", "var seconds = 1"]:
		var level = _scene_tiles(
			_level(), Art.boxed(StaticBody2D.new(), Vector2.ONE * TILE, source), wall
		)
		Art.add_shape(_tiles, _spare, Art.FULL, false, 1)
		_layer(level, "Water", Rect2i(4, 9, 3, 1), 2)
		level.get_node("Player").free()
		level.get_node("Goal").name = "Exit"
		add(Marker2D.new(), level).name = "Entry"
		level.get_node("Entry").position = Vector2(1.5, 10) * TILE
		var piece = FootholdPiece.new()
		piece.scene = Art.packed(level)
		same(piece.to_text().count("#"), 0 if source else 32, "its solid cells")


func _scripted(level, source, node = Node.new()):
	var script = GDScript.new()
	script.source_code = "extends %s\n%s" % [node.get_class(), source]
	script.reload()
	node.set_script(script)
	return add(node, level) if node != level else node


func _animate(level, path, kind = Animation.TYPE_VALUE):
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(kind), path)
	var library = AnimationLibrary.new()
	library.add_animation("change", animation)
	add(AnimationPlayer.new(), level).add_animation_library("", library)


func test_what_is_off_but_may_be_switched_on_is_unsure():
	for node in [StaticBody2D, Area2D]:
		for way in ["never", "script", "animation"]:
			var level = _level()
			var gate = _box(level, "Gate", node.new(), WALL, "var t" if way == "script" else "")
			gate.get_child(0).disabled = true
			gate.get_child(0).name = "Shape"
			gate.add_to_group("hazards" if gate is Area2D else "walls")
			if way == "animation":
				_animate(level, "Gate/Shape:disabled")
			_is(level, "holds" if way == "never" else "unsure", "" if way == "never" else "Gate")
	for property in ["enabled", "collision_enabled"]:
		var level = _level(12)
		_layer(level, "Bridge", Rect2i(10, 10, 12, 1), 0).set(property, false)
		_animate(level, "Bridge:" + property)
		_is(level, "unsure", "Bridge is off")
	var idle = _level()
	_box(idle, "Gate", StaticBody2D.new(), WALL, "var t").collision_layer = 0
	_is(idle, "unsure", "Gate does nothing now")
	var quiet = _level()
	_watcher(quiet, "Spikes", WALL).monitoring = false
	_is(quiet, "unsure", "Spikes")


func test_a_floor_that_something_else_removes_is_unsure():
	var ways = {
		child = func(_all, plank): _scripted(plank, "var t"),
		timer = func(all, plank): add(Timer.new(), all).timeout.connect(plank.queue_free),
		enabler = func(_all, plank): add(VisibleOnScreenEnabler2D.new(), plank),
		method = func(all, _plank): _animate(all, "Plank", Animation.TYPE_METHOD),
		root = func(all, _plank): _scripted(all, "func f():\n\t$Plank.queue_free()", all),
		sibling =
		func(all, _plank): _scripted(all, 'func f():\n\tvar p = $"../Plank"\n\tp.queue_free()'),
		exported =
		func(all, plank): _scripted(all, "@export var p: Node\nfunc f():\n\tp.free()").p = plank,
		unchanged = func(all, _plank): _scripted(all, "func f():\n\t$Plank.show()", all),
	}
	for way in ways:
		var level = _level(12)
		ways[way].call(level, _box(level, "Plank", StaticBody2D.new(), Rect2(10, 10, 12, 1)))
		_is(
			level,
			"holds" if way == "unchanged" else "unsure",
			"" if way == "unchanged" else "Plank"
		)


func test_a_script_that_moves_or_paints_casts_doubt_beyond_its_cells():
	var level = _level()
	_box(level, "Gate", StaticBody2D.new(), Rect2(14, -25, 1, 10), "func f():\n\tposition.y += 1")
	_is(level, "unsure", "Gate has a script, which may move it")
	level = _level()
	var empty = _layer(level, "Late", Rect2i(), 0)
	_scripted(empty, "func f():\n\tset_cell(Vector2i(14, 9), 0, Vector2i.ZERO)", empty)
	_is(level, "unsure", "Late has a script that paints")


func test_a_ray_may_be_a_laser():
	for group in ["lasers", "hazards"]:
		var level = _level()
		var ray = _scripted(level, "var damage", RayCast2D.new())
		ray.name = "Laser"
		ray.collision_mask = 2
		ray.position.x = 14.5 * TILE
		ray.target_position = Vector2(0, 9.9) * TILE
		ray.add_to_group(group)
		_is(
			level, "unsure" if group == "lasers" else "broken", "Laser" if group == "lasers" else ""
		)


func test_what_a_goal_carries_is_a_part_of_the_level():
	for is_a_gate in [false, true]:
		var level = _level()
		level.get_node("Goal").free()
		var goal = _box(level, "Goal", Area2D.new(), Rect2(31, 9, 1, 1))
		_box(goal, "Pedestal", StaticBody2D.new(), Rect2(-1.5, 0.5, 3, 1))
		if is_a_gate:
			_box(goal, "Gate", StaticBody2D.new(), Rect2(-5.5, -9.5, 1, 10))
		_is(level, "broken" if is_a_gate else "holds")


func test_a_goal_that_is_shut_is_unsure():
	var applier = built(stage(1))
	applier.get_goal().locked = true
	says(_checker.check_scene(world).verdict, "is locked, and no boss unlocks it")


func test_a_player_unlike_its_profile_is_unsure_where_that_matters():
	for has_a_tunnel in [false, true]:
		var level = _level()
		level.get_node("Player").scale.y = 2
		level.get_node("Player").position.y = 9.2 * TILE
		if has_a_tunnel:
			_layer(level, "Roof", Rect2i(14, 0, 2, 9), 0)
		_is(level, "unsure" if has_a_tunnel else "holds", "body_size" if has_a_tunnel else "")
	var ghostly = _level()
	ghostly.get_node("Player").get_child(0).disabled = true
	_is(ghostly, "unsure", "only disabled shapes")


func test_the_player_is_the_one_of_that_name_and_may_pass_through_a_floor():
	var level = _level(12)
	level.move_child(_box(level, "PlayerGhost", CharacterBody2D.new(), Rect2(25, 9, 1, 1)), 0)
	level.get_node("PlayerGhost").collision_layer = 0
	var plank = _box(level, "Plank", StaticBody2D.new(), Rect2(10, 10, 12, 1))
	plank.add_collision_exception_with(level.get_node("Player"))
	_is(level, "broken", "gap of 12")


func test_a_control_moves_what_is_under_it():
	var level = _level(12)
	var panel = add(Control.new(), level)
	panel.position = Vector2(10, 10) * TILE
	_box(panel, "Plank", StaticBody2D.new(), Rect2(0, 0, 12, 1))
	_is(level, "holds")
