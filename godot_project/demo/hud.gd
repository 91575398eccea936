extends CanvasLayer
## The seed, and the demo's buttons with their keys.

signal new_map_pressed
signal preset_picked(preset: String)
signal theme_picked(preset: String)
signal boss_toggled(has_boss: bool)
signal bot_toggled(plays: bool)

var _presets: PackedStringArray = JumpProfile.get_preset_names()
var _themes: PackedStringArray = StageThemeProfile.get_preset_names()

@onready var _seed: Label = %Seed
@onready var _new_map: Button = %NewMap
@onready var _preset: OptionButton = %Preset
@onready var _look: OptionButton = %Look
@onready var _boss: CheckButton = %Boss
@onready var _bot_plays: CheckButton = %BotPlays
@onready var _banner: Label = %Banner
@onready var _boss_health: ProgressBar = %BossHealth


func _ready() -> void:
	for preset: String in _presets:
		_preset.add_item("Jump (P): " + preset)
	for preset: String in _themes:
		_look.add_item("Theme (T): " + preset)
	_look.item_selected.connect(_pick_theme)
	_boss.toggled.connect(boss_toggled.emit)
	_preset.item_selected.connect(_pick)
	_new_map.pressed.connect(new_map_pressed.emit)
	_bot_plays.toggled.connect(bot_toggled.emit)


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	match key.keycode:
		KEY_N:
			new_map_pressed.emit()
		KEY_P:
			_pick((_preset.selected + 1) % _presets.size())
		KEY_T:
			_pick_theme((_look.selected + 1) % _themes.size())
		KEY_O:
			_boss.button_pressed = not _boss.button_pressed
		KEY_B:
			_bot_plays.button_pressed = not _bot_plays.button_pressed


func pick_preset(preset: String) -> void:
	_pick(_presets.find(preset))


func is_bot_on() -> bool:
	return _bot_plays.button_pressed


func show_seed(map_seed: int) -> void:
	_seed.text = "Seed %d" % map_seed


func show_banner(text: String) -> void:
	_banner.text = text


func show_boss_health(health: float, max_health: float) -> void:
	_boss_health.visible = health > 0.0
	_boss_health.max_value = max_health
	_boss_health.value = health


func _pick(index: int) -> void:
	_preset.select(index)
	preset_picked.emit(_presets[index])


func _pick_theme(index: int) -> void:
	_look.select(index)
	theme_picked.emit(_themes[index])
