extends "res://suite.gd"
## Sounds, particles and fades, and what the player and the camera have for them.

const COURSE = [
	"....................................",
	"....................................",
	"....................................",
	"....................................",
	"S...o...C.........E.........^......G",
	"####################################",
]


func _effects_on(applier, settings = {}):
	var effects = FootholdEffects.new()
	effects.level = applier
	for field in settings:
		effects.set(field, settings[field])
	return add(effects)


func _events_of(effects):
	var events = []
	effects.played.connect(func(event, _position): events.append(event))
	return events


func _inner(node, type):
	return node.find_children("*", type, true, false)


func _path_of_the_bot(has_effects):
	await ticks(1)
	var applier = built(stage(3))
	var effects = _effects_on(applier) if has_effects else Node.new()
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.play()
	var path = []
	for _tick in 600:
		await ticks(1)
		path.append(applier.get_player().position)
	for node in [bot, effects, applier]:
		node.free()
	await ticks(2)
	return path


func test_each_thing_that_happens_is_played():
	var applier = built(drawn(COURSE), true)
	var events = _events_of(_effects_on(applier))
	var player = applier.get_player()
	await ticks(5)
	hold(["jump"])
	await ticks(70)
	hold([])
	same(events, ["jump", "land"], "a jump")
	var enemy = applier.get_spawn_points()[0].get_enemies()[0]
	for step in [
		[Vector2(4.5, 5) * TILE, "coin"],
		[Vector2(8.5, 5) * TILE, "checkpoint"],
		[null, "stomp"],
		[Vector2(28.5, 5) * TILE, "death"],
		[Vector2(35.5, 5) * TILE, "goal"],
	]:
		player.velocity = Vector2.DOWN * 150
		player.position = step[0] if step[0] else enemy.global_position - Vector2(0, 24)
		check(await until(func(): return step[1] in events, 30), "%s in %s" % [step[1], events])
		await ticks(50)
	check("hurt" in events, "the spikes hurt")


func test_they_change_nothing_in_the_physics():
	same(await _path_of_the_bot(true), await _path_of_the_bot(false), "the player's path")


func test_a_death_takes_a_moment_and_fades():
	var applier = built(drawn(COURSE))
	var effects = _effects_on(applier)
	var player = applier.get_player()
	var sprite = _inner(player, "AnimatedSprite2D")[0]
	await ticks(30)
	var curtain = _inner(effects, "ColorRect")[0]
	check(not curtain.visible, "the first fade is over")
	player.position.x += 40
	player.die()
	await ticks(32)
	check(not sprite.visible and curtain.color.a > 0.6, "it is gone, and it gets dark")
	check(_inner(effects, "CPUParticles2D").size() <= 1, "particles don't pile up")
	await ticks(30)
	check(sprite.visible and not curtain.visible, "it is back")
	near(player.position.x, player.respawn_position.x, 0.01, "its place")
	same(_inner(effects, "CPUParticles2D"), [], "the particles that are left")


func test_a_squash_springs_back():
	var applier = built(drawn(COURSE))
	var effects = _effects_on(applier)
	await ticks(3)
	var sprite = _inner(applier.get_player(), "AnimatedSprite2D")[0]
	var usual = sprite.scale
	effects.play("land", Vector2.ZERO)
	await ticks(2)
	check(sprite.scale.x > 1.1 * usual.x and sprite.scale.y < 0.9 * usual.y, "it is squashed")
	await ticks(15)
	near(sprite.scale.distance_to(usual), 0.0, 0.001, "how far its scale is off")


func test_each_event_has_a_sound_of_its_own_that_can_be_replaced():
	var effects = _effects_on(built(drawn(COURSE)))
	var heard = {}
	for event in ["jump", "land", "coin", "stomp", "hurt", "death", "checkpoint", "goal"]:
		var data = effects.get_sound(event).data
		var samples = range(0, data.size(), 2).map(func(at): return absi(data.decode_s16(at)))
		check(samples.max() > 5000 and samples.max() < 16000, event + " is neither faint nor loud")
		check(samples[0] < 300 and samples[-1] < 300, event + " has no click")
		heard[data] = true
	same(heard.size(), 8, "the number of different sounds")
	var own = AudioStreamWAV.new()
	effects.sounds = {coin = own, jump = null}
	same([effects.get_sound("coin"), effects.get_sound("jump")], [own, null], "the game's own")
	expect("there is no event")
	effects.play("coins", Vector2.ZERO)


func test_the_player_tells_of_a_landing_and_waits_for_its_respawn_delay():
	var player = built(drawn(COURSE)).get_player()
	var landings = record(player.landed)
	var respawns = record(player.respawned)
	await ticks(5)
	same(landings, [], "the landings of a player that was put on the floor")
	hold(["jump"])
	await ticks(70)
	check(landings.size() == 1 and landings[0] > 10 * TILE, "one landing: %s" % [landings])
	hold([])
	player.respawn_delay = 0.5
	player.die()
	await ticks(28)
	same(respawns.size(), 0, "the respawns before the delay is over")
	await ticks(4)
	same(respawns.size(), 1, "the respawns after it")


func test_the_bot_goes_on_after_a_slow_death():
	var applier = built(stage(3))
	_effects_on(applier)
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.play()
	await ticks(200)
	applier.get_player().die()
	check(await bot.ended, bot.get_last_error())
	same(bot.get_deaths(), 1, "its deaths")


func test_the_camera_looks_ahead_keeps_its_height_and_shakes_within_its_bounds():
	var rows = [].duplicate()
	for _row in 40:
		rows.append(".".repeat(120))
	rows.append_array([".".repeat(60) + "S" + ".".repeat(58) + "G", "#".repeat(120)])
	var applier = built(drawn(rows))
	var camera = applier.get_camera()
	var player = applier.get_player()
	camera.look_ahead_tiles = 3.0
	camera.steady_height = true
	camera.frames_the_ground = false
	hold(["left"])
	await ticks(70)
	near((camera.position.x - player.position.x) / TILE, -3.0, 0.2, "its lead")
	var height = camera.position.y
	hold(["jump"])
	await ticks(15)
	check(player.position.y < height - TILE, "the player is high up")
	near(camera.position.y, height, 0.01, "its height")
	hold([])
	await ticks(90)
	camera.shake(1.0, 0.3)
	var offsets = []
	for _tick in 25:
		await ticks(1)
		offsets.append(camera.offset)
	check(offsets.any(func(offset): return offset.length() > 0.5 * TILE), "it shakes")
	check(offsets.all(func(offset): return offset.y < 1.0), "it shows nothing under the map")
	near(camera.offset.length(), 0.0, 0.001, "its offset at the end")
