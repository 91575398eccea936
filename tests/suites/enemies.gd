extends "res://suite.gd"

const YARD = [
	"........................",
	"........................",
	"........................",
	"S.....#...............G.",
	"##############..########",
]

var _applier


func _enemy_at(x, settings = {}):
	_applier = built(drawn(YARD))
	var enemy = FootholdEnemy.new()
	enemy.position = Vector2(x, 4) * TILE
	for field in settings:
		enemy.set(field, settings[field])
	return add(enemy)


func _point(settings):
	_applier = built(drawn(YARD))
	var point = SpawnPoint.new()
	point.position = Vector2(10.5, 4) * TILE
	for field in settings:
		point.set(field, settings[field])
	return add(point)


func _covered_by(enemy):
	await ticks(2)
	var covered = Rect2(enemy.position / TILE, Vector2.ZERO)
	for _tick in 1500:
		await ticks(1)
		covered = covered.expand(enemy.position / TILE)
	return covered


func test_a_walker_turns_at_a_wall_and_at_a_cliff():
	var covered = await _covered_by(_enemy_at(10.5, {patrol_tiles = Vector2(-9, 9)}))
	near(covered.position.x, 7.45, 0.05, "the turn at the wall")
	near(covered.end.x, 13.55, 0.05, "the turn at the cliff")
	near(covered.size.y, 0.0, 0.02, "the change of height")


func test_a_flyer_hovers_and_ignores_the_cliff():
	var covered = await _covered_by(_enemy_at(13.5, {flying = true}))
	near(covered.end.x, 16.55, 0.05, "the right turn")
	near(covered.get_center().y, 2.0, 0.02, "the row of its feet")


func test_a_walker_that_falls_returns_home():
	var enemy = _enemy_at(12.5)
	await ticks(10)
	enemy.position = Vector2(15, 4.5) * TILE
	check(await until(func(): return enemy.position.x < 13 * TILE, 60), "it is back")
	near(enemy.position.y / TILE, 4.0, 0.02, "the row of its feet")


func test_contact_sends_the_player_back():
	var enemy = _enemy_at(3.5)
	var player = _applier.get_player()
	var touches = record(enemy.touched)
	hold(["right"])
	await player.respawned
	hold([])
	same(touches, [player], "touched")
	near(player.position.x / TILE, 0.5, 0.01, "x")


func test_a_stomp_defeats_it_and_bounces():
	for height in [1.5, 30.0]:
		var enemy = _enemy_at(10.5, {speed = 0.0})
		var player = _applier.get_player()
		var events = [record(enemy.stomped), record(enemy.defeated), record(player.died)]
		player.position = Vector2(10.5, 4 - height) * TILE
		check(await until(func(): return player.velocity.y < 0.0), "the player bounces")
		await ticks(5)
		same(events, [[player], [true], []], "stomped, defeated and died from %d up" % height)
		check(not is_instance_valid(enemy), "it is freed")
		_applier.free()


func test_one_with_hit_points_is_stunned_by_all_but_the_last_stomp():
	var enemy = _enemy_at(10.5, {hit_points = 2, speed = 0.0})
	var player = _applier.get_player()
	var events = [record(enemy.defeated), record(player.died)]
	player.position = Vector2(10.5, 2) * TILE
	await ticks(100)
	same(events, [[], []], "defeated and died while the player stands in it")
	player.position = Vector2(10.5, -12) * TILE
	await ticks(60)
	same(events, [[true], []], "defeated and died after the second stomp")


func test_the_six_enemies_are_animated_and_move_differently():
	_applier = built(drawn(YARD))
	var tracks = {}
	for kind in ["wolf", "bat", "shambler", "hopper", "ghost", "spider"]:
		var enemy = load("res://addons/foothold/scenes/%s.tscn" % kind).instantiate()
		enemy.position = Vector2(10.5, 4) * TILE
		enemy.speed = 1.0
		var sprite = find_all(add(enemy), "AnimatedSprite2D")[0]
		var frames = {}
		var track = []
		for _sample in 30:
			await ticks(6)
			frames[sprite.frame] = true
			track.append(sprite.global_position.round())
		check(frames.size() > 1, kind + " is animated")
		tracks[track] = kind
		enemy.free()
	same(tracks.size(), 6, "the number of ways to move at one speed")


func test_a_game_can_put_its_own_rules_in_place():
	var enemy = _enemy_at(3.5, {hurts_on_contact = false, can_be_stomped = false, speed = 0.0})
	var player = _applier.get_player()
	var events = [record(enemy.touched), record(player.hurt), record(player.died)]
	player.position = Vector2(3.5, 2) * TILE
	await ticks(60)
	same(events, [[player], [], []], "touched, hurt and died")
	enemy.hurts_on_contact = true
	player.dies_when_hurt = false
	await ticks(55)
	same(events.slice(1), [[enemy], []], "hurt and died in the first second")
	await ticks(10)
	same(events[1].size(), 2, "the hits once it is no longer invulnerable")


func test_handlers_may_free_or_replace_everything():
	var enemy = _enemy_at(3.5)
	var applied = record(_applier.applied)
	enemy.touched.connect(func(_body): enemy.queue_free())
	_applier.get_player().died.connect(func(): _applier.apply(stage(1)))
	hold(["right"])
	check(await until(func(): return applied.size() == 1), "the next map is built")


func test_a_spawn_point_spawns_one_and_never_again():
	var point = _point({})
	var spawned = record(point.spawned)
	await ticks(2)
	same(spawned.size(), 1, "spawned")
	spawned[0].defeat()
	await ticks(600)
	same([spawned.size(), point.get_enemies().size()], [1, 0], "spawned and alive")


func test_a_spawn_point_keeps_to_its_radius_and_limit():
	var point = _point({initial_count = 30, max_concurrent = 20, spawn_radius_tiles = 2.0})
	var offsets = point.get_enemies().map(func(enemy): return enemy.position.x / TILE)
	same(offsets.size(), 20, "enemies")
	near(offsets.min(), -1.5, 0.5, "the leftmost")
	near(offsets.max(), 1.5, 0.5, "the rightmost")
	same(point.spawn(), null, "one more")


func test_a_spawn_point_respawns_after_its_delay():
	var point = _point({respawn_delay = 1.0})
	await ticks(200)
	point.get_enemies()[0].defeat()
	await ticks(55)
	same(point.get_enemies().size(), 0, "enemies before the delay")
	await ticks(10)
	same(point.get_enemies().size(), 1, "enemies after it")
	await ticks(200)
	same(point.get_enemies().size(), 1, "enemies much later")


func test_a_spawn_point_takes_any_2d_scene():
	for root in [Sprite2D.new(), Node.new()]:
		var scene = PackedScene.new()
		scene.pack(root)
		if root is not Node2D:
			expect("has no Node2D at its root")
		same(_point({enemy_scene = scene}).get_enemies().size(), int(root is Node2D), "enemies")
		root.free()
