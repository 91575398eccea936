extends "res://suite.gd"

const Art = preload("res://art.gd")
const LONG = {length_tiles = 300, include_boss_room = true}
## It knows nothing of Foothold, and turns only at walls.
const WALL_TURNER = """
var direction: float = 1.0
var bounds: Vector2
func _ready() -> void:
	bounds = get_meta("patrol_bounds")
	add_to_group("mine")
func _physics_process(delta: float) -> void:
	direction = signf(get_wall_normal().x) if is_on_wall() else direction
	velocity = Vector2(60.0 * direction, velocity.y + 900.0 * delta)
	move_and_slide()
"""


func _with_enemy(slot, size, source = WALL_TURNER):
	var catalog = MapResourceCatalog.new()
	catalog.set_slot_enabled("walking_enemy", false)
	catalog.set_slot_enabled("flying_enemy", false)
	catalog.add_scene(slot, Art.boxed(CharacterBody2D.new(), size, source)).resource_name = "mine"
	return catalog


func test_markers_are_readable_from_the_blueprint():
	var map = MapBlueprint.from_json(stage(1, JumpProfile.preset("snappy"), LONG).to_json())
	same(
		map.get_markers("enemy").map(func(marker): return marker.cell),
		Array(map.get_spawn_cells()),
		"enemies"
	)
	for marker in map.get_markers("enemy"):
		check(marker.budget in range(1, 4) and marker.patrol_left < marker.patrol_right, marker)
	for kind in ["npc", "supply", "boss"]:
		check(map.get_markers(kind), "there is a " + kind)


func test_an_enemy_that_turns_only_at_walls_stays_in_its_pen():
	var catalog = _with_enemy("walking_enemy", Vector2(20, 14))
	catalog.entries[0].habitat = FootholdCatalogEntry.HABITAT_PEN
	var applier = dressed({catalog = catalog, spawn_enemies = true}, 1, {length_tiles = 300})
	var enemies = tree.get_nodes_in_group("mine")
	var markers = applier.get_map().get_markers("enemy")
	same(enemies.size(), 10, "enemies")
	await ticks(900)
	for index in enemies.size():
		var marker = markers[index]
		same(
			enemies[index].bounds,
			Vector2(marker.patrol_left, marker.patrol_right + 1) * TILE,
			"its bounds"
		)
		near(
			enemies[index].global_position.x,
			(enemies[index].bounds.x + enemies[index].bounds.y) / 2,
			(enemies[index].bounds.y - enemies[index].bounds.x) / 2,
			"its x"
		)
		near(enemies[index].global_position.y + 7, (marker.cell.y + 1) * TILE, 0.1, "its feet")
		enemies[index].free()
	await bot_finishes(applier)
	catalog.set_slot_enabled("flying_enemy", true)
	expect('(walking_enemy "mine") needs a pen, and this map has none')
	applier.apply(stage(1, JumpProfile.preset("snappy"), {style = "plain"}))


func test_a_flying_enemy_of_the_games_is_put_in_the_air():
	var applier = dressed(
		{
			catalog = _with_enemy("flying_enemy", Vector2(10, 10), "var mine: bool"),
			spawn_enemies = true
		}
	)
	for point in find_all(applier, "SpawnPoint"):
		same(point.get_enemies()[0].position.y, -2 * TILE - 5, "its middle")


func test_an_enemy_too_large_to_jump_over_is_left_out():
	var catalog = _with_enemy("walking_enemy", Vector2(10, 10))
	catalog.entries[0].size_tiles = Vector2(1, 9)
	expect('(walking_enemy "mine") (1.00 by 9.00 tiles) is too large to jump over')
	var applier = dressed({catalog = catalog, spawn_enemies = true})
	same(find_all(applier, "SpawnPoint"), [], "spawn points")
	expect("4 spawn points stay empty")
	applier.apply(stage(1))
	same(find_all(applier, "SpawnPoint"), [], "spawn points in a map from elsewhere")


func test_the_games_own_player_stands_on_the_start_and_reaches_the_goal():
	var catalog = MapResourceCatalog.new()
	catalog.add_scene(
		"player",
		Art.boxed(
			CharacterBody2D.new(),
			Vector2(10, 14),
			WALL_TURNER.replace('bounds = get_meta("patrol_bounds")', "pass")
		)
	)
	var applier = add(MapApplier.new())
	applier.catalog = catalog
	applier.apply(drawn(["........", ".S.o...G", "########"]))
	same(applier.get_player().position, Vector2(1.5 * TILE, 2 * TILE - 7), "the player")
	var events = [record(applier.collected), record(applier.goal_reached)]
	await ticks(110)
	same(events.map(func(seen): return seen.size()), [1, 1], "collected and goal_reached")


func test_a_body_that_misses_the_terrain_is_warned_of():
	expect('(walking_enemy "mine") would fall through the map, which is on physics layer 5')
	says(
		(
			dressed({catalog = _with_enemy("walking_enemy", Vector2(10, 10)), collision_layer = 16})
			. get_warnings()
		),
		"collision_mask"
	)


func test_a_hook_replaces_instancing():
	var seen = []
	var pool = []
	var hook = func(marker):
		seen.append(marker.kind)
		if marker.kind in ["enemy", "npc", "supply"]:
			check(bodies_at(marker.position + Vector2.DOWN), "there is a floor already")
		if marker.kind == "enemy":
			pool.append(marker.scene.instantiate())
			return pool[-1]
		return true if marker.kind in ["collectible", "boss"] else null
	var applier = dressed({spawn_hook = hook, spawn_enemies = true}, 1, LONG)
	var map = applier.get_map()
	same(seen, map.get_markers().map(func(marker): return marker.kind), "the calls")
	same(
		find_all(applier, "SpawnPoint") + find_all(applier, "FootholdCollectible"),
		[],
		"what it took over"
	)
	same(
		find_all(applier, "FootholdCheckpoint").size(),
		map.get_markers("checkpoint").size(),
		"checkpoints"
	)
	same(pool[0].position.x, (map.get_spawn_cells()[0].x + 0.5) * TILE, "an enemy's x")

	await ticks(10)
	check(applier.get_goal().locked, "the goal waits for the game")
	applier.get_boss_arena().finish()
	check(not applier.get_goal().locked, "the goal is open")

	applier.clearing.connect(func(): pool.map(func(enemy): enemy.get_parent().remove_child(enemy)))
	applier.clear()
	await ticks(2)
	check(pool.all(is_instance_valid), "the pool has its enemies back")
	applier.spawn_hook = func(marker): return pool.pop_back() if marker.kind == "enemy" else true
	var reused = pool.duplicate()
	applier.apply(map)
	await ticks(600)
	for enemy in reused:
		var bounds = enemy.get_meta("patrol_bounds")
		near(
			enemy.position.x,
			(bounds.x + bounds.y) / 2,
			(bounds.y - bounds.x) / 2,
			"a reused enemy's x"
		)


func test_a_hook_may_clear_or_replace_the_map():
	var applier = add(MapApplier.new())
	var applied = record(applier.applied)
	var bare = drawn(["S..G", "####"])
	applier.spawn_hook = func(_marker): applier.apply(bare)
	applier.apply(stage(1))
	same(applied, [bare], "applied")
	applier.spawn_hook = func(_marker): applier.clear()
	applier.apply(stage(1))
	same([applied.size(), applier.get_child_count()], [1, 0], "applied and children")
