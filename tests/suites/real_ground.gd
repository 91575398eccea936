extends "res://suite.gd"
## The checker reads slopes, partial shapes, still bodies, ladders and springs as they are. Each has
## a level that holds, and a twin that is refused. The jump safely climbs 3 tiles and clears 5.

const Level = preload("res://levels.gd")
const CLIMBER = {climb_speed = 4.0}

var _checker = FootholdChecker.new()


func _is(level, status, changes = {}, what = ""):
	_checker.jump_profile = profile_with("snappy", changes)
	var report = _checker.check_scene(level.root)
	same(report.status, status, "%s: %s %s" % [what, report.verdict, report.findings])
	level.root.free()
	return report


func _holds_if(is_sound, level, changes = {}, what = ""):
	var report = _is(level, "holds" if is_sound else "broken", changes, what)
	same(report.finishable, is_sound, "%s: whether it is finishable" % what)


## A floor from column 0 to 29, with the goal at its end.
func _flat():
	var level = Level.new(Vector2(27.5, 10))
	level.box(0, 10, 30, 2)
	return level


## The goal is on a cliff that begins in column 16.
func _cliff(height):
	var level = Level.new(Vector2(27.5, 10 - height))
	level.box(0, 10, 30, 2)
	level.box(16, 10 - height, 14, height)
	return level


## The gap begins in column 10.
func _gap(width):
	var level = Level.new(Vector2(17.5 + width, 10))
	level.box(0, 10, 10, 2)
	level.box(10 + width, 10, 10, 2)
	return level


func test_a_ramp_of_45_degrees_is_a_floor_for_a_body_that_walks_up_it():
	for angle in [45, 30]:
		var level = _cliff(6)
		var ramp = level.tile([0, 1, 1, 0, 1, 1])
		var rock = level.tile()
		for step in 6:
			level.paint(ramp, 10 + step, 9 - step)
			level.paint(rock, 10 + step, 10 - step, 1, step)
		_holds_if(angle == 45, level, {floor_max_angle = angle})


func test_a_ramp_of_1_in_2_may_be_made_of_flipped_tiles():
	for angle in [30, 20]:
		var level = _cliff(6)
		var halves = [level.tile([0, 0.5, 1, 1, 0, 1]), level.tile([0, 0, 1, 0.5, 1, 1, 0, 1])]
		var rock = level.tile()
		for step in 12:
			var rise = step >> 1
			level.paint(
				halves[step % 2], 4 + step, 9 - rise, 1, 1, TileSetAtlasSource.TRANSFORM_FLIP_H
			)
			level.paint(rock, 4 + step, 10 - rise, 1, rise)
		_holds_if(angle == 30, level, {floor_max_angle = angle})


func test_a_half_block_is_a_step_of_half_a_tile():
	for row in [7, 9]:
		var level = _cliff(5)
		level.paint(level.tile([0, 0.5, 1, 0.5, 1, 1, 0, 1]), 13, row, 3)
		level.paint(level.tile(), 13, row + 1, 3, 9 - row)
		_holds_if(row == 7, level)


func test_a_thin_bridge_carries_a_body_and_has_room_below_it():
	for length in [12, 3]:
		var level = _gap(12)
		level.paint(level.tile([0, 0.4, 1, 0.4, 1, 0.55, 0, 0.55]), 10, 10, length)
		_holds_if(length == 12, level, {}, "over a gap")
	for underside in [9.0, 9.6]:
		var level = _flat()
		level.box(12, underside - 0.35, 4, 0.15)
		level.box(13, -10, 2, 9.65 + underside)
		_holds_if(underside == 9.0, level, {}, "under it")


func test_bevelled_corners_widen_a_gap_only_by_their_size():
	for bevel in [Vector2(0.25, 0.25), Vector2(2.5, 6)]:
		var level = Level.new(Vector2(22.5, 10))
		level.polygon([0, 10, 10 - bevel.x, 10, 10, 10 + bevel.y, 10, 17, 0, 17])
		level.polygon([14 + bevel.x, 10, 25, 10, 25, 17, 14, 17, 14, 10 + bevel.y])
		_holds_if(bevel.x < 1, level)


func test_a_round_stone_is_stood_on_at_its_top():
	for top in [10.0, 5.0]:
		var level = _gap(10)
		var stone = CircleShape2D.new()
		stone.radius = 2 * TILE
		level.shaped(stone, Vector2(15, top + 2))
		_holds_if(top == 10.0, level)


func test_a_one_way_slope_is_entered_from_below():
	for one_way in [true, false]:
		var level = _flat()
		level.box(5, -10, 1, 15)
		level.polygon([6, 4, 18, 10, 17, 10, 6, 4.5], one_way)
		_holds_if(one_way, level, {}, "through it")
	for angle in [45, 20]:
		var level = _cliff(6)
		level.polygon([4, 10, 16, 4, 16, 4.5, 5, 10], true)
		_holds_if(angle == 45, level, {floor_max_angle = angle}, "up it")


func test_a_sloped_ceiling_leaves_the_room_that_it_does():
	for room in [1.2, 0.5]:
		var level = _flat()
		level.polygon([8, -10, 20, -10, 20, 4, 14, 10 - room, 8, 4])
		_holds_if(room > 1, level)


func test_polygons_off_the_grid_are_where_they_are():
	for gap in [3.6, 8.4]:
		var level = Level.new(Vector2(18.5 + gap, 8.9))
		level.polygon([0.3, 10.2, 5.1, 10.45, 9.7, 9.8, 9.2, 12.3, 0.6, 11.9])
		level.polygon([9.7 + gap, 9.35, 20.2 + gap, 8.8, 19.6 + gap, 11.4, 10.1 + gap, 11.1])
		_holds_if(gap < 5, level)


func test_a_slanted_segment_is_a_thin_floor():
	for end in [Vector2(16, 4), Vector2(9, 7.5)]:
		var level = _cliff(6)
		var segment = SegmentShape2D.new()
		segment.a = Vector2(4, 10) * TILE
		segment.b = end * TILE
		level.shaped(segment, Vector2.ZERO)
		_holds_if(end.x == 16, level)


func test_a_steep_slope_is_a_wall():
	for way in [[2, 45, true], [8, 45, false], [8, 70, true]]:
		var level = _cliff(way[0])
		level.polygon([16 - way[0] / 2.0, 10, 16, 10 - way[0], 16, 10])
		_holds_if(way[2], level, {floor_max_angle = way[1]}, str(way))


func test_a_slope_that_is_too_steep_is_named():
	var level = _cliff(8)
	level.polygon([12, 10, 16, 2, 16, 10])
	says(_is(level, "broken").verdict, "slope of 63°; this character walks up 45°")
	level = _cliff(8)
	level.polygon([15, 10, 16, 8, 16, 10])
	says(_is(level, "broken").verdict, "rise of 8")


func test_small_spikes_hurt_only_where_they_are():
	for depth in [0.3, 1.4]:
		var level = _flat()
		level.box(12, -10, 4, 18)
		level.box(13, 8, 2, depth, Area2D.new()).add_to_group("hazards")
		_holds_if(depth < 1, level)


func test_markers_stand_on_slopes():
	var level = Level.new(Vector2(25.3, 4))
	level.polygon([0, 12, 30, 3, 30, 14, 0, 14])
	level.put(FootholdCheckpoint.new(), "Checkpoint", Vector2(12.5, 8))
	level.coin(16.5, 7.05)
	_holds_if(true, level)


func test_a_goal_is_reached_wherever_a_standing_body_touches_its_area():
	for bottom in [10.0, 4.0]:
		var level = Level.new()
		level.box(0, 10, 10, 2)
		level.box(20, 10, 10, 2)
		level.box(9, -2, 20, bottom + 2, Area2D.new()).name = "Goal"
		_holds_if(bottom == 10.0, level)
	var hanging = Level.new()
	hanging.box(0, 10, 30, 2)
	hanging.box(20, 6, 1, 1, Area2D.new()).name = "Goal"
	says(_is(hanging, "unsure").verdict, "no standing body touches it")


func test_an_area_over_a_slope_is_in_doubt_and_the_slope_is_not():
	for height in [0.5, 12.0]:
		var level = _cliff(6)
		level.polygon([4, 10, 16, 4, 16, 10])
		var sign_post = Level.with_script(Area2D.new(), "var text")
		level.box(10, 7 - height, 0.5, height, sign_post).collision_mask = 2
		_is(level, "holds" if height < 1 else "unsure")


func test_bodies_that_stand_still_are_ground():
	for type in [AnimatableBody2D, RigidBody2D, CharacterBody2D]:
		for way in ["still", "too short", "scripted", "pushed"]:
			var level = _gap(12)
			var body = Level.with_script(type.new(), "var a") if way == "scripted" else type.new()
			level.box(10, 10, 2 if way == "too short" else 12, 1, body).name = "Plank"
			body.set("freeze", true)
			if way == "pushed":
				Level.with_script(level.root, "func f():\n\t$Plank.position.x += 1")
			var status = {"still": "holds", "too short": "broken"}.get(way, "unsure")
			_is(level, status, {}, "%s, %s" % [body.get_class(), way])
	var loose = _gap(12)
	loose.box(10, 10, 12, 1, RigidBody2D.new())
	says(_is(loose, "unsure").verdict, "moves")


func _add_ladder(level, way, top):
	if way == "ours":
		level.put(FootholdLadder.new(), "Ladder", Vector2(15.5, 10)).height_tiles = 10 - top
		return
	if way in ["custom data", "tile's layer"]:
		var rungs = level.tile([] if way == "custom data" else [0, 0, 1, 0, 1, 1, 0, 1], false, 1)
		if way == "custom data":
			level.set_data(rungs, "is_ladder", true)
		level.paint(rungs, 15, top, 1, 10 - top)
		return
	var area = level.box(15, top, 1, 10 - top, Level.with_script(Area2D.new(), "var a"))
	area.collision_mask = 2
	area.collision_layer = 4
	if way in ["ladders", "vines"]:
		area.add_to_group(way)


func test_a_ladder_is_marked_by_its_group_its_data_or_its_layer():
	var setting = "layer_names/2d_physics/layer_3"
	for way in [
		"ours", "ladders", "vines", "custom data", "tile's layer", "area's layer", "layer's name"
	]:
		_checker.ladder_group = "vines" if way == "vines" else "ladders"
		_checker.ladder_layers = 4 if way.ends_with("layer") else 0
		ProjectSettings.set_setting(setting, "Ladders" if way == "layer's name" else "")
		for top in [-1, 8]:
			var level = _cliff(10)
			_add_ladder(level, way, top)
			_holds_if(top < 0, level, CLIMBER, way)
	ProjectSettings.set_setting(setting, "")


func test_a_ladder_that_is_too_short_is_named():
	var level = _cliff(14)
	_add_ladder(level, "ladders", 3)
	says(_is(level, "broken", CLIMBER).verdict, "the climb ends 7 below the next floor")


func test_a_ladder_that_the_profile_cannot_climb_is_named():
	var level = _cliff(10)
	_add_ladder(level, "ladders", -1)
	says(_is(level, "unsure").verdict, "climb_speed is 0")


func _add_spring(level, way, speed):
	if way == "ours":
		level.put(FootholdSpring.new(), "Spring", Vector2(13.5, 10)).launch_speed = speed
		return
	if way in ["tile", "solid tile"]:
		var pad = level.tile([] if way == "tile" else [0, 0.5, 1, 0.5, 1, 1, 0, 1])
		level.set_data(pad, "spring", speed * TILE)
		level.paint(pad, 13, 9)
		return
	var node = StaticBody2D.new() if way == "body" else Area2D.new()
	Level.with_script(node, "var launch_speed = %f" % (-speed * TILE) if way == "property" else "")
	if way in ["metadata", "body"]:
		node.set_meta("launch_speed", speed * TILE)
	level.box(12.8, 9.6, 1.4, 0.4, node).add_to_group("springs")


func test_a_spring_throws_at_the_speed_that_it_or_the_profile_states():
	var jump_speed = JumpProfile.preset("snappy").jump_speed
	for way in ["ours", "property", "metadata", "body", "tile", "solid tile", "profile"]:
		for speed in [1.8 * jump_speed, 1.1 * jump_speed]:
			var level = _cliff(7)
			_add_spring(level, way, speed)
			var changes = {spring_speed = speed} if way == "profile" else {}
			_holds_if(speed > 1.5 * jump_speed, level, changes, way)


func test_a_gap_that_only_a_skilled_player_clears_is_unsure():
	for case in [[4, "holds"], [6, "unsure"], [9, "broken"]]:
		var report = _is(_gap(case[0]), case[1])
		same("only a skilled player" in report.verdict, case[1] == "unsure", report.verdict)


func test_a_capsule_walks_up_gentle_ramps():
	var rows = ["..............", "..............", "...........G..", ".......pP#####"]
	rows += [".S...pP#######", "##############"]
	_checker.jump_profile = profile_with("snappy", {body_shape = JumpProfile.BODY_CAPSULE})
	var report = _checker.check_text("\n".join(rows))
	same([report.status, report.route.size()], ["holds", 0], "the status and the moves")
	says(report.verdict, "finishable by walking")
