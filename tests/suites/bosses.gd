extends "res://dungeons.gd"
## The three bosses, their attacks, their health, and the view of the fight.

const Art = preload("res://art.gd")
const BOSS = {length_tiles = 44, spawn_density = 0.0, include_boss_room = true}
const THEME_OF = {boar = "village", toad = "temple", lich = "graveyard"}


func cases():
	var all = super()
	for preset in JumpProfile.get_preset_names():
		all["the_bot_beats_each_with_" + preset] = _beats_each.bind(preset)
	return all


func _fight(boss, map_seed = 1, config = {}, preset = "snappy"):
	var looks = {spawn_enemies = true, theme = StageThemeProfile.preset(THEME_OF[boss])}
	return dressed(looks, map_seed, config.merged(BOSS), JumpProfile.preset(preset))


func _boss_of(applier):
	return applier.get_boss_arena().boss.get_enemies()[0]


## Puts the player on the floor, so many tiles right of the gate.
func _put_inside(applier, column):
	applier.get_player().global_position = (
		applier.get_boss_arena().global_position + Vector2(column * TILE, 0)
	)


func _health_told_by(source):
	var told = []
	source.boss_health_changed.connect(func(health, full): told.append([health, full]))
	return told


func _beats_each(preset):
	for boss in THEME_OF:
		var applier = _fight(boss, hash(preset + boss) % 1000, {}, preset)
		var events = []
		for event in ["boss_fight_started", "boss_defeated", "goal_reached"]:
			applier.connect(event, events.append.bind(event))
		var health = _health_told_by(applier)
		await bot_finishes(applier, boss, true)
		same(events, ["boss_fight_started", "boss_defeated", "goal_reached"], "the events")
		same(health, [[3.0, 3.0], [2.0, 3.0], [1.0, 3.0], [0.0, 3.0]], "the health")
		applier.free()


func test_the_themes_share_three_bosses_with_three_attacks():
	var attacks = {}
	for theme in StageThemeProfile.get_preset_names():
		var looks = {spawn_enemies = true, theme = StageThemeProfile.preset(theme)}
		var applier = dressed(looks, 1, BOSS)
		await ticks(2)
		attacks[_boss_of(applier).scene_file_path.get_file()] = _boss_of(applier).attack
		applier.free()
	same(attacks, {"boar.tscn": 1, "toad.tscn": 2, "lich.tscn": 3})


func test_an_attack_hits_who_stays_only_after_its_wind_up():
	for name in THEME_OF:
		var applier = _fight(name)
		await ticks(120)
		var boss = _boss_of(applier)
		var deaths = record(applier.get_player().died)
		var telegraphs = record(boss.attack_telegraphed)
		await ticks(120)
		same(telegraphs, [], name + " attacks nobody outside")
		var is_left = (
			boss.global_position.x - applier.get_boss_arena().global_position.x < 12 * TILE
		)
		_put_inside(applier, 16.5 if is_left else 8.5)
		await boss.attack_telegraphed
		var sprite = boss.get_children(true).filter(func(n): return n is AnimatedSprite2D)[0]
		var place = boss.position
		await ticks(46)
		same([sprite.animation, deaths], [&"wind_up", []], name + " winds up")
		near(boss.position.distance_to(place), 0, 0.1, name + "'s way meanwhile")
		check(await until(func(): return not deaths.is_empty(), 110), name + " hits")
		applier.free()


func test_shots_only_touch_if_the_enemy_does_not_hurt():
	var applier = _fight("lich")
	await ticks(2)
	var boss = _boss_of(applier)
	boss.hurts_on_contact = false
	var events = [record(boss.touched), record(applier.get_player().died)]
	_put_inside(applier, 6.5)
	await boss.attack_started
	await ticks(170)
	same(events, [[applier.get_player(), applier.get_player()], []], "touches and deaths")


func test_a_leap_keeps_under_a_ceiling_and_on_this_side_of_a_wall():
	var air = ".............."
	var applier = built(drawn([air, air, air, "S...#........G", "##############"]))
	var roof = add(Art.boxed(StaticBody2D.new(), Vector2(400, 16)).instantiate())
	roof.position = Vector2(10, 0.5) * TILE
	var toad = load("res://addons/foothold/scenes/toad.tscn").instantiate()
	toad.position = Vector2(9, 4) * TILE
	toad.patrol_tiles = Vector2(-8, 4)
	add(toad)
	var deaths = record(applier.get_player().died)
	await toad.attack_started
	var highest = 0.0
	for _tick in 60:
		await ticks(1)
		highest = maxf(highest, 4.0 - toad.position.y / TILE)
	check(highest > 1.0 and highest + toad.body_size.y <= 3.0, highest)
	near(toad.position.x / TILE, 5.65, 0.1, "where it lands")
	same(deaths, [], "the deaths of the player behind the wall")


func test_the_bot_beats_a_boss_that_is_too_tall_to_jump_over():
	var giant = FootholdEnemy.new()
	giant.body_size = Vector2(2, 5)
	giant.hit_points = 2
	var catalog = MapResourceCatalog.new()
	catalog.add_scene("boss", Art.packed(giant))
	var applier = dressed({spawn_enemies = true, catalog = catalog}, 1, BOSS)
	same(applier.get_map().get_warnings().size(), 0, "the number of warnings")
	var health = _health_told_by(applier)
	await bot_finishes(applier, "", true)
	same(health, [[2.0, 2.0], [1.0, 2.0], [0.0, 2.0]], "the health")


func test_the_health_of_the_games_own_boss_is_told():
	for property in ["health", "hp", "armour"]:
		var catalog = MapResourceCatalog.new()
		var source = "var %s = 80" % property
		catalog.add_scene("boss", Art.boxed(Area2D.new(), Vector2(16, 16), source))
		var applier = dressed({spawn_enemies = true, catalog = catalog}, 1, BOSS)
		var health = _health_told_by(applier)
		await ticks(2)
		_put_inside(applier, 6.5)
		await ticks(5)
		_boss_of(applier).set(property, 55)
		await ticks(3)
		_boss_of(applier).queue_free()
		await ticks(3)
		var stated = [[80.0, 80.0], [55.0, 80.0], [0.0, 80.0]]
		same(health, [[1.0, 1.0], [0.0, 1.0]] if property == "armour" else stated, property)
		applier.free()


func test_a_dungeon_tells_the_health_of_its_boss():
	var dungeon = grown(1, {room_count = 6}, {spawn_enemies = true})
	var health = _health_told_by(dungeon)
	var room = first_with(dungeon.get_map().get_rooms(), "kind", "boss")
	await enter(dungeon, room.index)
	await until(func(): return not health.is_empty())
	var enemies = find_all(dungeon.get_room(room.index).node, "FootholdEnemy")
	var boss = enemies.filter(func(enemy): return enemy.attack > 0)[0]
	boss.hit_points = 1
	await ticks(3)
	boss.defeat()
	await ticks(3)
	same(health, [[3.0, 3.0], [1.0, 3.0], [0.0, 3.0]])


func test_the_camera_shows_a_gallery_and_no_long_margin():
	var catalog = MapResourceCatalog.new()
	catalog.add_scene("boss", Art.picture(Vector2i(32, 176), "giant"))
	var applier = dressed(
		{spawn_enemies = true, catalog = catalog},
		1,
		BOSS.merged({length_tiles = 120, goal_margin_tiles = 60}, true)
	)
	var arena = applier.get_boss_arena()
	var view = world.get_viewport()
	var window_size = tree.root.size
	tree.root.size = Vector2i(1152, 648)
	view.get_camera_2d().view_size_tiles = Vector2i(20, 11)
	await ticks(2)
	_boss_of(applier).hurts_on_contact = false
	_put_inside(applier, 4.5)
	await ticks(100)
	var shown = view.canvas_transform.affine_inverse() * view.get_visible_rect()
	check(shown.has_point(arena.global_position + Vector2(2, -13) * TILE), "the top of the gallery")
	check(shown.size.x < 35 * TILE, "%s tiles are shown" % (shown.size.x / TILE))
	tree.root.size = window_size


func test_the_floor_is_at_one_height_on_the_screen_and_the_gate_ends_at_the_ceiling():
	var window_size = tree.root.size
	tree.root.size = Vector2i(1152, 648)
	for style in ["meadow", "cavern", "sky", "tower"]:
		for map_seed in 3:
			var applier = _fight("boar", map_seed, {style = style, length_tiles = 120})
			var arena = applier.get_boss_arena()
			await ticks(2)
			_boss_of(applier).hurts_on_contact = false
			_put_inside(applier, 6.5)
			await ticks(100)
			var view = world.get_viewport()
			var ends = [0, arena.width_tiles * TILE].map(
				func(x): return view.canvas_transform * (arena.global_position + Vector2(x, 0))
			)
			var screen = view.get_visible_rect()
			var what = "%s %d" % [style, map_seed]
			near(ends[0].y / screen.size.y, 0.8, 0.02, what + ": the floor's place")
			check(ends.all(screen.grow(2).has_point), what + ": the whole floor is in view")
			same(arena.ceiling_tiles > 0, style == "cavern", what + ": whether it has a ceiling")
			var top = arena.global_position + Vector2(0.5, -arena.ceiling_tiles) * TILE
			var rock = [-2, 2].map(func(y): return bodies_at(top + Vector2(TILE, y), 1).size() > 0)
			same(
				rock, [style == "cavern", style != "cavern"], what + ": rock around the gate's top"
			)
			applier.free()
	tree.root.size = window_size


func test_the_bot_gets_over_the_spikes_that_a_toad_waits_behind():
	var settings = {include_boss_room = true, length_tiles = 60, spawn_density = 0.0}
	var looks = {theme = StageThemeProfile.preset("cellar"), spawn_enemies = true}
	var played = 0
	for map_seed in 12:
		var applier = dressed(looks, map_seed, settings, JumpProfile.preset("floaty"))
		var map = applier.get_map()
		if map.get_goal_cell() - Vector2i(16, 0) in cells_of(map, "^"):
			played += 1
			await bot_finishes(applier, "seed %d" % map_seed, true)
		applier.free()
	check(played >= 2, "some arenas have spikes by the gate")
