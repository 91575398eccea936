extends Node2D
## The seed browser: one stage after another, for the jump that is picked in the HUD.

const Hud := preload("res://demo/hud.gd")
const FIRST_PRESET: String = "snappy"

@onready var _generator: MapGenerator = $MapGenerator
@onready var _applier: MapApplier = $MapApplier
@onready var _bot: FootholdBot = $Bot
@onready var _next_map: Timer = $NextMap
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_applier.applied.connect(_on_applied)
	_applier.goal_reached.connect(_on_goal_reached)
	_applier.boss_health_changed.connect(_hud.show_boss_health)
	_generator.generation_failed.connect(_hud.show_banner)
	_next_map.timeout.connect(_generator.generate)
	_bot.failed.connect(_generator.generate.unbind(1))
	_hud.new_map_pressed.connect(_generator.generate)
	_hud.preset_picked.connect(_use_preset)
	_hud.theme_picked.connect(_use_theme)
	_hud.boss_toggled.connect(_use_boss)
	_hud.bot_toggled.connect(_let_bot_play)
	_hud.pick_preset(FIRST_PRESET)


func _use_preset(preset: String) -> void:
	_generator.jump_profile = JumpProfile.preset(preset)
	_generator.config.fit_to(_generator.jump_profile)
	_generator.generate()


func _use_theme(preset: String) -> void:
	_applier.theme = StageThemeProfile.preset(preset)
	_applier.apply(_applier.get_map())


func _use_boss(has_boss: bool) -> void:
	_generator.config.include_boss_room = has_boss
	_generator.generate()


func _let_bot_play(plays: bool) -> void:
	if plays:
		_bot.play()
	else:
		_bot.stop()


func _on_applied(map: MapBlueprint) -> void:
	_next_map.stop()
	_hud.show_seed(map.seed)
	_hud.show_banner("")
	_hud.show_boss_health(0.0, 1.0)
	_let_bot_play(_hud.is_bot_on())


func _on_goal_reached() -> void:
	if _next_map.is_stopped():
		_hud.show_banner("Stage clear!")
		_next_map.start()
