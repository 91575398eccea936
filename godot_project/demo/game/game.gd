extends Node2D
## A short, whole game that is made with a campaign: a title, a world map, the stages and an ending.

const Screens := preload("res://demo/game/screens.gd")
const WORLDS: int = 3
const STAGES_PER_WORLD: int = 3
## The seconds for which a stage stays in view after its goal.
const CHEER_SECONDS: float = 1.2

## The coins of the stage that is being played.
var _coins: int = 0
var _is_playing: bool = false

@onready var _generator: MapGenerator = $MapGenerator
@onready var _applier: MapApplier = $MapApplier
@onready var _screens: Screens = $Screens


## The generator reads the saved progress as it enters the tree, so it needs its campaign by then.
func _enter_tree() -> void:
	var generator: MapGenerator = $MapGenerator
	generator.jump_profile = JumpProfile.preset("snappy")
	generator.config.fit_to(generator.jump_profile)
	generator.campaign = FootholdCampaign.create(WORLDS, STAGES_PER_WORLD)


func _ready() -> void:
	_applier.applied.connect(_on_applied.unbind(1))
	_applier.collected.connect(_on_coin.unbind(1))
	_applier.goal_reached.connect(_on_goal)
	_applier.boss_health_changed.connect(_screens.show_boss_health)
	_screens.pause_pressed.connect(_on_pause_pressed)
	_show_title()


func _exit_tree() -> void:
	get_tree().paused = false


## The stage that is due stands still behind the title.
func _show_title() -> void:
	_generator.generate()
	var choices: Dictionary = {}
	if _generator.levels_finished > 0:
		choices["Continue"] = _show_world_map
	choices["New game"] = _begin_anew
	_stop()
	_screens.show_menu("Foothold", "Three worlds, generated and proven as you play", choices)


func _begin_anew() -> void:
	_generator.start_new_run()
	_generator.generate()
	_show_world_map()


func _show_world_map() -> void:
	_stop()
	_screens.show_world_map(_generator, _total_coins(), _play)


func _play(level_index: int) -> void:
	_generator.level_index = level_index
	_generator.generate()
	_coins = 0
	var campaign: FootholdCampaign = _generator.campaign
	var world: FootholdCampaignWorld = campaign.worlds[campaign.get_world_of(level_index)]
	_screens.show_stage("%s  %s" % [campaign.get_label_of(level_index), world.world_name])
	_resume()


func _stop() -> void:
	_is_playing = false
	get_tree().paused = true


func _resume() -> void:
	_is_playing = true
	_screens.close_menu()
	get_tree().paused = false


func _on_pause_pressed() -> void:
	if _is_playing:
		_stop()
		var again: Callable = _play.bind(_generator.level_index)
		var choices: Dictionary = {"Go on": _resume, "Restart": again, "World map": _show_world_map}
		_screens.show_menu("Paused", "", choices)


## A stage that is built behind a menu needs its camera, though the game is paused.
func _on_applied() -> void:
	_applier.get_camera().process_mode = Node.PROCESS_MODE_ALWAYS


func _on_coin() -> void:
	_coins += 1
	_screens.show_coins(_coins)


func _on_goal() -> void:
	if not _is_playing:
		return
	_stop()
	# Only a stage's best haul counts, so that playing it again gains nothing by itself.
	var label: String = _generator.campaign.get_label_of(_generator.level_index)
	var best: int = _generator.progress_data.get(label, 0)
	_generator.progress_data[label] = maxi(best, _coins)
	var is_last: bool = _generator.level_index == WORLDS * STAGES_PER_WORLD - 1
	_screens.show_menu("Stage clear!", "Coins: %d" % _coins, {})
	var cheer: Tween = _screens.create_tween()
	cheer.tween_interval(CHEER_SECONDS)
	cheer.tween_callback(_generator.next_level)
	cheer.tween_callback(_show_ending if is_last else _show_world_map)


func _show_ending() -> void:
	var text: String = "You have crossed every world, with %d coins." % _total_coins()
	_screens.show_menu("The end", text, {"World map": _show_world_map, "Title": _show_title})


func _total_coins() -> int:
	var total: int = 0
	for coins: int in _generator.progress_data.values():
		total += coins
	return total
