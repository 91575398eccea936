extends "res://dungeons.gd"
## The enemies of the top-down example, among walls that each test puts up.

const Charger = preload("res://examples/top_down/enemies/charger.gd")
const Enemy = preload("res://examples/top_down/enemies/enemy.gd")
const Hero = preload("res://examples/top_down/hero.gd")
const Paths = preload("res://examples/top_down/enemies/paths.gd")
const Shooter = preload("res://examples/top_down/enemies/shooter.gd")
const Shot = preload("res://examples/top_down/shot.gd")
const Sniper = preload("res://examples/top_down/enemies/sniper.gd")
const ROOM = Rect2(-240, -240, 480, 480)

var hero
var shots


class CountedPaths:
	extends Paths
	var asked_in = []

	func find(from, to):
		asked_in.append(Engine.get_physics_frames())
		return super(from, to)


func test_it_goes_straight_when_its_body_fits():
	var enemy = await _arena(Enemy, Vector2(100, 0), [Rect2(40, 7, 16, 40), Rect2(40, -47, 16, 40)])
	await _watch(150, func(): near(enemy.position.y, 0, 0.01, "how far it strays"))
	same(enemy.paths.asked_in, [], "the paths that it asked for")
	same(hero.health.halves, 8, "the hero's halves")


func test_it_detours_when_only_its_line_fits():
	var enemy = await _arena(Enemy, Vector2(100, 0), [Rect2(40, 4, 16, 40), Rect2(40, -44, 16, 40)])
	check(enemy.has_a_clear_line(), "it sees the hero")
	check(await until(func(): return absf(enemy.position.y) > 48, 200), "it goes around")
	check(await until(func(): return hero.health.halves < 10, 200), "it gets there")
	var asked = enemy.paths.asked_in
	same([asked[1] - asked[0], asked[2] - asked[1]], [15, 15], "the ticks between paths")
	var path = enemy.paths.find(Vector2.ZERO, Vector2(0, 80))
	same(path[1] - path[0], Vector2(0, TILE / 2), "a path's step")


func test_a_shooter_fires_only_along_a_clear_line():
	var enemy = await _arena(Shooter, Vector2(100, 0), [Rect2(40, -40, 16, 80)])
	enemy.speed = 0
	await ticks(200)
	same(shots, [], "the shots at a wall")
	enemy.speed = 40
	check(await until(func(): return hero.health.halves < 10, 400), "it finds a line, and hits")
	same(shots.size(), 1, "the number of shots")


func test_a_shooter_retreats_straight():
	var enemy = await _arena(Shooter, Vector2(30, 0))
	await ticks(120)
	near(enemy.position.x, 30 - Shooter.NEAREST, 1.0, "where it stops")
	near(enemy.position.y, 0, 0.01, "how far it strays")


func test_a_shooter_retreats_at_45_degrees_from_a_wall():
	for side in [1, -1]:
		var wall = Rect2(-26, 4 if side > 0 else -44, 16, 40)
		var enemy = await _arena(Shooter, Vector2(30, 0), [wall])
		await until(func(): return enemy.velocity != Vector2.ZERO, 10)
		near(absf(enemy.velocity.angle_to(Vector2.LEFT)), PI / 4, 0.001, "its turn")
		same(signf(enemy.velocity.y), -side, "the side that it takes")


func test_a_cornered_shooter_fires_where_it_stands():
	var corner = [Rect2(-23, -23, 16, 80), Rect2(-23, -23, 80, 16)]
	var enemy = await _arena(Shooter, Vector2(25, 25), corner)
	await ticks(200)
	same(enemy.position, Vector2.ZERO, "its place")
	same(shots.size(), 3, "the number of shots")


func test_a_sniper_cancels_a_shot_whose_line_has_closed():
	var enemy = await _arena(Sniper, Vector2(150, 0))
	enemy.speed = 0
	check(await until(func(): return enemy.aiming > 0.0, 10), "it aims")
	await ticks(30)
	var wall = _wall(Rect2(60, -40, 16, 80))
	await ticks(5)
	wall.free()
	await ticks(60)
	same(shots, [], "the shots after the line closed")
	check(await until(func(): return hero.health.halves == 7, 200), "the next shot hits")


func test_a_charger_needs_a_clear_line_and_a_tile_of_room():
	# The first wall hides the hero. The others leave a slit, at 14 and at 18 pixels from its body.
	for case in [
		[Rect2(60, -2, 8, 40), false], [Rect2(20, 2, 8, 40), false], [Rect2(24, 2, 8, 40), true]
	]:
		var enemy = await _arena(Charger, Vector2(100, 0), [case[0]])
		enemy.speed = 0
		await ticks(5)
		same(enemy.state == Charger.State.WINDING_UP, case[1], "its charge at %s" % case[0])


func test_a_charger_shows_its_path_up_to_the_first_wall_and_stops_there():
	var enemy = await _arena(
		Charger, Vector2(50, 0), [Rect2(80, -40, 8, 80), Rect2(110, -40, 8, 80)]
	)
	await ticks(5)
	near(enemy.shown_path.distance_to(Vector2(74, 0)), 0, 0.3, "the error of the path shown")
	same(enemy.position, Vector2.ZERO, "its place while it winds up")
	await _charge_of(enemy)
	near(enemy.position.distance_to(Vector2(74, 0)), 0, 0.3, "how far from there it stops")
	same(hero.health.halves, 6, "the hero's halves")


func test_a_charger_slides_up_to_30_degrees_and_keeps_its_aim():
	for degrees in [10, 30, 32, 60]:
		var aim = Vector2.from_angle(deg_to_rad(degrees))
		var enemy = await _arena(Charger, Vector2(-200, -200), [Rect2(-50, 16, 130, 16)])
		enemy.wind_up(aim)
		await _charge_of(enemy)
		if degrees > 30:
			near(enemy.position.distance_to(aim * 10 / aim.y), 0, 0.5, "its slide at %d" % degrees)
		else:
			near(enemy.position.x, aim.x * Charger.RANGE, 4, "its run at %d" % degrees)
			check(enemy.position.y > 18, "past the wall's end it follows its aim again")


func test_a_charger_charges_away_from_a_wall_that_it_touches():
	for target in [Vector2(100, 0), Vector2(20, 100), Vector2(0, 100)]:
		var enemy = await _arena(Charger, target, [Rect2(-22, -200, 16, 400)])
		await _charge_of(enemy)
		near(enemy.position.length(), Charger.RANGE, 4, "its run toward %s" % target)


func test_a_squash_leaves_the_collision_alone():
	for kind in [Enemy, Shooter, Charger]:
		var enemy = await _arena(kind, Vector2(200, 200))
		enemy.speed = 0
		enemy.hurt(1)
		await ticks(2)
		check(not enemy.look.scale.is_equal_approx(Vector2.ONE), "its look is squashed")
		for offset in [Vector2(5.8, 0), Vector2(0, 5.8), Vector2(6.2, 0), Vector2(0, 6.2)]:
			same(bodies_at(offset, Shot.ENEMIES).size(), int(offset.length() < 6), "at %s" % offset)


func test_no_enemy_is_stuck_for_3_seconds_in_20_rooms_with_obstacles():
	var game = add(load("res://examples/top_down/top_down.tscn").instantiate())
	var dungeon = game.get_node("Dungeon")
	dungeon.seed = 5
	dungeon.room_count = 50
	dungeon.cover_density = 1.0
	dungeon.difficulty = 1.0
	game.begin()
	hero = game.get_node("Hero")
	var rooms = dungeon.get_map().get_rooms()
	rooms = rooms.filter(func(room): return room.obstacles.size() > 0 and room.spawns.size() > 0)
	check(rooms.size() >= 20, "there are %d such rooms" % rooms.size())
	for room in rooms.slice(0, 20):
		await enter(dungeon, room.index)
		await _all_get_to_attack(dungeon.get_enemies(), "room %d" % room.index)


## An enemy is stuck while it neither gets a tile away from where it was, nor attacks.
func _all_get_to_attack(enemies, what):
	var marks = enemies.map(
		func(enemy): return {place = enemy.position, tick = 0, attacked = false}
	)
	var longest = 0
	for tick in 1800:
		await tree.physics_frame
		hero.health.halves = 10
		for index in enemies.size():
			var enemy = enemies[index]
			var mark = marks[index]
			var has_fired = enemy is Shooter and enemy.reloading == enemy.seconds_a_shot
			var attacks = has_fired or enemy.to_hero().length() < 12
			mark.attacked = mark.attacked or attacks
			if attacks or enemy.position.distance_to(mark.place) > TILE:
				mark.merge({place = enemy.position, tick = tick}, true)
			longest = maxi(longest, tick - mark.tick)
		if tick > 300 and marks.all(func(mark): return mark.attacked):
			break
	check(longest <= 180, "%s: an enemy was stuck for %d ticks" % [what, longest])
	check(marks.all(func(mark): return mark.attacked), what + ": all got to attack")


## An enemy at the origin that acts from the next tick on, in place of the last arena.
func _arena(kind, hero_at, walls = []):
	for old in world.get_children():
		old.free()
	walls.map(_wall)
	hero = add(Hero.new())
	hero.position = hero_at + Vector2(0, 6)
	await ticks(2)
	var enemy = kind.new()
	enemy.hero = hero
	enemy.paths = CountedPaths.new(world.get_world_2d(), ROOM)
	enemy.waiting = 0.0
	shots = []
	var holder = add(Node2D.new())
	holder.child_entered_tree.connect(_note_a_shot)
	return add(enemy, holder)


func _note_a_shot(node):
	if node is Shot:
		shots.append(node)


func _wall(rect):
	var wall = add(StaticBody2D.new())
	var shape = add(CollisionShape2D.new(), wall)
	shape.shape = RectangleShape2D.new()
	shape.shape.size = rect.size
	wall.position = rect.get_center()
	return wall


func _watch(count, look):
	for _tick in count:
		await tree.physics_frame
		look.call()


func _charge_of(enemy):
	check(await until(func(): return enemy.state == Charger.State.CHARGING, 60), "it charges")
	check(await until(func(): return enemy.state == Charger.State.CHASING, 60), "it stops")
