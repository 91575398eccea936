extends "res://suite.gd"
## Converts the fixture games as the manual says, with none of their scripts edited.

const ADOPTED = {
	meadow = {player_node = "Player", kill_zone = "KillZone"},
	cave =
	{player_node = "Player", kill_zone = "KillZone", camera_node = "Camera", goal_node = "Door"},
	relay = {player_node = "Player", kill_zone = "Pit", start_marker = "Start"},
}

static var _profiles = {}

var level:
	get:
		return tree.current_scene
var applier:
	get:
		return level.get_node("MapApplier")
var generator:
	get:
		return level.get_node("MapGenerator")


func measurer_for(path, settings = {}):
	var measurer = FootholdMeasurer.new()
	measurer.scene_path = path if path.begins_with("res://") else "res://fixtures/%s.tscn" % path
	for field in settings:
		measurer.set(field, settings[field])
	return measurer


## Gives the path of the converted level.
func converted(game, change = func(_applier, _generator): pass):
	if game not in _profiles:
		_profiles[game] = measurer_for("games/" + game, {player_path = "Player"}).measure()
	var root = load("res://fixtures/games/%s.tscn" % game).instantiate(
		PackedScene.GEN_EDIT_STATE_MAIN
	)
	var nodes = [MapGenerator.new(), MapApplier.new()]
	for node in nodes:
		root.add_child(node, true)
		node.owner = root
	_set_up_applier(nodes[1], game)
	nodes[0].applier = nodes[1]
	nodes[0].jump_profile = _profiles[game]
	nodes[0].config.fit_to(_profiles[game])
	nodes[0].config.spawn_density = 0.2
	nodes[0].generate_on_ready = true
	nodes[0].keep_run = true
	nodes[0].run_name = scratch_file("run")
	nodes[0].run_seed = 3
	nodes[0].reload_for_next_level = true
	nodes[0].difficulty_per_level = 0.25
	nodes[1].goal_reached.connect(nodes[0].next_level, CONNECT_PERSIST)
	change.call(nodes[1], nodes[0])
	var packed = PackedScene.new()
	packed.pack(root)
	root.free()
	var path = scratch_file(game + ".tscn")
	ResourceSaver.save(packed, path)
	return path


func open(path):
	tree.change_scene_to_file(path)
	await tree.scene_changed


## Lets a bot that outlives the scene play until the next one is loaded.
func play_to_the_next_level():
	var bot = add(FootholdBot.new())
	bot.applier = applier
	same(bot.play(), OK, bot.get_last_error())
	await tree.scene_changed
	bot.free()


func _set_up_applier(node, game):
	node.ground_target = node.get_node("../Ground")
	for field in ADOPTED[game]:
		node.set(field, node.get_node("../" + ADOPTED[game][field]))
	var catalog = MapResourceCatalog.from_tile_set(node.ground_target.tile_set)
	catalog.add_scene("collectible", load("res://fixtures/games/coin.tscn")).overrides = {value = 5}
	catalog.set_slot_enabled("flying_enemy", false)
	catalog.set_slot_enabled("walking_enemy", false)
	catalog.set_slot_enabled("hazard", game == "relay")
	if game == "cave":
		var crawler = catalog.add_scene("walking_enemy", load("res://fixtures/games/crawler.tscn"))
		crawler.habitat = FootholdCatalogEntry.HABITAT_PEN
	node.catalog = catalog
	node.hazard_layer = 8
	node.hazard_groups = ["spikes"]
