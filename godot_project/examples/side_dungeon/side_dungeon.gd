extends Node2D
## A short dungeon with the addon's own player and enemies. Jump on the enemies to open a room.

var _treasures: int = 0

@onready var _dungeon: FootholdDungeon = $Dungeon
@onready var _applier: MapApplier = $Applier
@onready var _bot: FootholdBot = $Bot
@onready var _counts: Label = %Counts
@onready var _banner: Label = %Banner


func _ready() -> void:
	_applier.theme = StageThemeProfile.preset("cellar")
	_applier.goal_reached.connect(_banner.set_text.bind("The dungeon is yours! N begins another."))
	_dungeon.jump_profile = JumpProfile.preset("snappy")
	_dungeon.started.connect(_on_started)
	_dungeon.picked_up.connect(_on_picked_up)
	_dungeon.generate()


func _process(_delta: float) -> void:
	_counts.text = "Keys %d  ·  Treasures %d" % [_dungeon.keys, _treasures]


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.keycode == KEY_N:
		_dungeon.generate()
	elif key.keycode == KEY_B and _bot.is_playing():
		_bot.stop()
	elif key.keycode == KEY_B:
		_bot.play()


func _on_started() -> void:
	_treasures = 0
	_banner.text = ""


func _on_picked_up(item: String) -> void:
	if item == "treasure":
		_treasures += 1
