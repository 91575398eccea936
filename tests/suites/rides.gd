extends "res://commands.gd"
## The checker reads platforms that loop, and the bot rides them. The jump safely climbs 3 tiles
## and clears 5. Places are in tiles.

const Level = preload("res://levels.gd")
const Orchard = preload("res://orchard.gd")
const A_RIDE = ["wait", "jump", "ride", "jump"]

var _checker = FootholdChecker.new()


func cases():
	var all = super()
	for preset in JumpProfile.get_preset_names():
		all["the_bot_makes_every_proven_ride_with_" + preset] = _rides_at_random.bind(preset)
	return all


func _is(level, status, named = ""):
	_checker.jump_profile = JumpProfile.preset("snappy")
	var outside = _checker.check_scene(level.root)
	add(level.root)
	await ticks(37)
	var inside = _checker.check_scene(level.root)
	for report in [outside, inside]:
		same(report.status, status, "%s %s" % [report.verdict, report.findings])
		if named:
			says(report.verdict, named)
	level.root.free()
	return inside


## A pit that begins in column 10, with the goal behind it on a floor that is `rise` higher.
func _pit(width, rise = 0):
	var level = Level.new(Vector2(17.5 + width, 10 - rise))
	level.box(0, 10, 10, 4)
	level.box(10 + width, 10 - rise, 10, 4 + rise)
	return level


## Its origin is the middle of its top.
func _platform(level, width = 3, one_way = true):
	var half = width / 2.0
	var corners = [-half, 0, half, 0, half, 0.5, -half, 0.5]
	var body = level.polygon(corners, one_way, AnimatableBody2D.new())
	body.name = "Ferry"
	return body


## An animation that takes a property from one value to another and back.
func _animate(level, path, values, seconds, settings = {}):
	var animation = Animation.new()
	var track = animation.add_track(Animation.TYPE_VALUE)
	var pause = settings.get("pause", 0.0)
	animation.track_set_path(track, path)
	animation.loop_mode = settings.get("loop_mode", Animation.LOOP_PINGPONG)
	var passes = 2 if animation.loop_mode == Animation.LOOP_LINEAR else 1
	animation.length = passes * seconds + 2 * pause
	animation.track_insert_key(track, 0, values[0])
	animation.track_insert_key(track, pause, values[0], settings.get("easing", 1.0))
	animation.track_insert_key(track, pause + seconds, values[1])
	var library = AnimationLibrary.new()
	library.add_animation("go", animation)
	var player = AnimationPlayer.new()
	player.add_animation_library("", library)
	player.autoplay = "go"
	player.callback_mode_process = settings.get("callback", 0)
	level.root.add_child(player, true)
	return player


func _ferry(level, from, to, seconds = 3.0, settings = {}):
	var body = _platform(level, settings.get("width", 3), settings.get("one_way", true))
	body.position = from * TILE
	return _animate(level, "%s:position" % body.name, [from * TILE, to * TILE], seconds, settings)


## A platform that a RemoteTransform2D takes along a path, or that is the follower's child.
func _on_a_path(level, points, is_a_child = false):
	var path = level.put(Path2D.new(), "Path", Vector2.ZERO)
	path.curve = Curve2D.new()
	for point in points:
		path.curve.add_point(point * TILE)
	var follower = PathFollow2D.new()
	follower.rotates = false
	path.add_child(follower, true)
	var body = _platform(level)
	if is_a_child:
		body.reparent(follower, false)
	else:
		var remote = RemoteTransform2D.new()
		remote.remote_path = "../../../Ferry"
		follower.add_child(remote, true)
	_animate(level, "Path/PathFollow2D:progress_ratio", [0.0, 1.0], 4.0)
	return body


func _kinds(report):
	return report.route.map(func(leg): return leg.kind)


func test_a_ferry_leads_over_a_pit_and_one_that_stops_short_does_not():
	for one_way in [true, false]:
		var level = _pit(20)
		_ferry(level, Vector2(12, 10), Vector2(28, 10), 5.0, {one_way = one_way})
		var report = await _is(level, "holds")
		same(_kinds(report), A_RIDE, "the route")
		level = _pit(20)
		_ferry(level, Vector2(12, 10), Vector2(16, 10), 3.0, {one_way = one_way})
		await _is(level, "broken", "Not finishable")


func test_a_lift_leads_up_a_cliff_and_one_that_stops_short_does_not():
	for top in [-2, 7]:
		var level = _pit(3, 12)
		_ferry(level, Vector2(11.5, 10), Vector2(11.5, top), 4.0, {one_way = false})
		await _is(level, "holds" if top < 0 else "broken")


func test_a_lift_leads_down_a_shaft_whose_floor_has_spikes():
	var level = Level.new(Vector2(20.5, 30))
	level.box(0, 10, 10, 24)
	level.box(13, 0, 10, 26)
	level.box(13, 30, 10, 4)
	level.box(10, 33, 3, 1, Area2D.new()).add_to_group("hazards")
	_ferry(level, Vector2(11.5, 10), Vector2(11.5, 30), 5.0, {pause = 1.0})
	await _is(level, "holds")


func test_a_platform_on_a_path_is_read():
	var points = [Vector2(12, 10), Vector2(20, 6), Vector2(28, 10)]
	var level = _pit(20)
	_on_a_path(level, points)
	same(_kinds(await _is(level, "holds")), A_RIDE, "the route")
	for is_synced in [false, true]:
		level = _pit(20)
		_on_a_path(level, points, true).sync_to_physics = is_synced
		await _is(level, "unsure" if is_synced else "holds")


func test_footholds_own_platform_is_ridden_only_where_that_is_needed():
	for width in [4, 14]:
		var level = _pit(width)
		var platform = level.put(FootholdMovingPlatform.new(), "Ferry", Vector2(11, 11))
		platform.travel_tiles = width - 2
		same(_kinds(await _is(level, "holds")), A_RIDE if width > 5 else ["jump"], "the route")


func test_a_ride_through_a_wall_or_spikes_or_another_track_is_not_trusted():
	for obstacle in ["wall", "spikes", "track"]:
		var level = _pit(20)
		_ferry(level, Vector2(12, 10), Vector2(28, 10), 5.0)
		if obstacle == "track":
			_ferry(level, Vector2(20, 6), Vector2(20, 14), 1.7, {one_way = false})
		else:
			var block = level.box(
				20, 9, 1, 0.9, Area2D.new() if obstacle == "spikes" else StaticBody2D.new()
			)
			block.add_to_group("hazards" if obstacle == "spikes" else "walls")
			level.box(20, -20, 1, 27)
		check(not (await _is(level, "unsure")).finishable, obstacle)


func test_platforms_of_different_periods_need_a_ledge_between_them():
	for has_an_island in [true, false]:
		var level = _pit(40)
		_ferry(level, Vector2(12, 10), Vector2(26, 10), 4.0)
		_ferry(level, Vector2(34 if has_an_island else 30, 10), Vector2(48, 10), 3.3)
		if has_an_island:
			level.box(28, 10, 4, 1)
		var report = await _is(level, "holds" if has_an_island else "unsure")
		same(_kinds(report).count("ride") == 2, has_an_island, "whether it rides both")


func test_a_place_that_only_a_platform_leads_to_can_be_a_trap():
	for has_a_lift in [false, true]:
		var level = _pit(0)
		level.box(-12, 10, 12, 4)
		level.box(-12, -4, 1, 14)
		level.box(-7, -4, 1, 14)
		if has_a_lift:
			_ferry(level, Vector2(-3, 8), Vector2(-3, -4), 4.0)
		var report = await _is(level, "unsure" if has_a_lift else "holds")
		var is_in_the_well = func(place): return Rect2(-11, 9, 4, 1).has_point(place / TILE)
		same(Array(report.traps).any(is_in_the_well), has_a_lift, "whether the well is a trap")


func test_a_collectible_is_fetched_on_a_ride():
	for height in [9.5, -4]:
		var level = _pit(30)
		level.coin(25.5, height)
		_ferry(level, Vector2(12, 10), Vector2(38, 10), 6.0)
		await _is(level, "holds" if height > 0 else "broken")


func test_a_platform_in_a_room_with_a_script_is_read():
	var level = _pit(20)
	var player = _ferry(level, Vector2(12, 10), Vector2(28, 10), 5.0)
	var room = Level.with_script(level.put(Node2D.new(), "Room", Vector2.ZERO), "var visits")
	for node in [level.layer, level.root.get_node("Ferry"), player]:
		node.reparent(room)
	await _is(level, "holds")


func test_a_platform_that_may_do_something_else_is_unsure():
	var changes = [
		func(_level, player): player.autoplay = "",
		func(_level, player): player.get_animation("go").loop_mode = Animation.LOOP_NONE,
		func(level, _player): Level.with_script(level.root.get_node("Ferry"), "var t"),
		func(level, _player): Level.with_script(level.root, "func f(): $AnimationPlayer.pause()"),
		func(level, _player): _animate(level, "Ferry:rotation", [0.0, 0.2], 1.0),
		func(level, _player): level.player.position = Vector2(12, 10) * TILE,
	]
	for change in changes:
		var level = _pit(20)
		change.call(level, _ferry(level, Vector2(12, 10), Vector2(28, 10), 5.0))
		await _is(level, "unsure", "Ferry")


func test_a_platform_that_would_leave_its_rider_behind_is_unsure():
	var level = _pit(20)
	var animation = _ferry(level, Vector2(12, 10), Vector2(28, 10), 5.0).get_animation("go")
	var track = animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, "Ferry:rotation")
	animation.track_insert_key(track, 0, 0.0)
	await _is(level, "unsure", "sync_to_physics off")
	level = _pit(20)
	_ferry(level, Vector2(12, 10), Vector2(28, 10), 5.0)
	level.player.platform_floor_layers = 0
	await _is(level, "unsure", "platform_floor_layers")


func test_a_lift_that_throws_the_player_is_not_called_broken():
	var level = _pit(3, 14)
	_ferry(level, Vector2(11.5, 10), Vector2(11.5, 6), 0.2, {pause = 1.0})
	await _is(level, "unsure")


func _with_our_player(level, profile):
	level.player.free()
	level.player = level.put(FootholdPlayer.new(), "Player", Vector2(2.5, 10))
	level.player.jump_profile = profile
	return level


func test_the_play_command_rides():
	var level = _with_our_player(_pit(20), JumpProfile.preset("snappy"))
	_on_a_path(level, [Vector2(12, 10), Vector2(28, 10)])
	for node in level.root.find_children("*", "", true, false):
		if node.get_parent() != level.player:
			node.owner = level.root
	says(
		succeeds(["play", Orchard.save(level.root, scratch_file("ferry.tscn"))]), "1 of 1 finished"
	)


## A ferry, a lift or something in between, which no jump can do without.
func _random_level(profile, random):
	var is_a_lift = random.randf() < 0.4
	var size = random.randf_range(1.5, 4.0)
	var apart = random.randf_range(0.0, 1.5)
	var width = size + 2 * apart if is_a_lift else ceil(2.5 * profile.run_speed) + 10
	var rise = random.randi_range(16, 20) if is_a_lift else random.randi_range(-3, 3)
	if is_a_lift and profile.wall_jump_scale > 0:
		profile.demanded_abilities = 0
	var level = _with_our_player(_pit(width, rise), profile)
	var from = Vector2(10 + apart + size / 2, 10 + random.randf_range(-1, 1))
	var to = Vector2(10 + width - apart - size / 2, 10 - rise + random.randf_range(-1, 1))
	var settings = {
		width = size,
		one_way = random.randf() < 0.5,
		pause = [0.0, 0.0, 0.5][random.randi() % 3],
		easing = [1.0, -2.0][random.randi() % 2],
		callback = random.randi() % 2,
		loop_mode = [Animation.LOOP_LINEAR, Animation.LOOP_PINGPONG][random.randi() % 2],
	}
	_ferry(level, from, to, from.distance_to(to) / random.randf_range(2.0, 6.0), settings)
	level.player.platform_on_leave = random.randi() % 3
	return level


## The bot begins after a random wait, and each of its presses is up to 33 ms off.
func _rides_at_random(preset):
	var count = maxi(4, OS.get_environment("FOOTHOLD_STAGES").to_int())
	var proven = 0
	for number in count:
		var random = RandomNumberGenerator.new()
		random.seed = hash([preset, number])
		var profile = JumpProfile.preset(preset)
		var level = _random_level(profile, random)
		add(level.root)
		await ticks(random.randi_range(5, 200))
		_checker.jump_profile = profile
		var report = _checker.check_scene(level.root)
		var what = "level %d" % number
		check(report.status != "broken", "%s: %s" % [what, report.verdict])
		if report.holds:
			proven += int("ride" in _kinds(report))
			var bot = add(FootholdBot.new())
			bot.timing_error = 0.033
			check(FootholdEngineTests.show_the_way(bot, level.root, level.player, profile), what)
			bot.play()
			check(await bot.ended, "%s: %s" % [what, bot.get_last_error()])
			same([bot.get_deaths(), bot.get_missed_moves()], [0, 0], what + ": deaths and misses")
			bot.queue_free()
			await ticks(1)
		level.root.free()
	print("%s: %d of %d levels are proven with a ride" % [preset, proven, count])
	check(proven >= 0.75 * count, "only %d of %d levels are proven" % [proven, count])
