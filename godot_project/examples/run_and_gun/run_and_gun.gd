extends Node2D
## An endless run with a gun. The streamer does the level; this script has only the game's rules.

const Bullet := preload("res://examples/run_and_gun/bullet.gd")
const SECONDS_A_SHOT: float = 0.18
## Where each stage begins, its style, its theme and its difficulty.
const STAGES: Array[Array] = [
	[0, "meadow", "village", 0.3],
	[300, "ruins", "temple", 0.5],
	[720, "cavern", "cellar", 0.7],
	[1200, "sky", "valley", 0.9],
]

var _facing: float = 1.0
var _reloading: float = 0.0
var _coins: int = 0
var _defeated: int = 0

@onready var _streamer: FootholdStreamer = $Streamer
@onready var _player: FootholdPlayer = $Player
@onready var _bot: FootholdBot = $Bot
@onready var _distance: Label = %Distance
@onready var _score: Label = %Score
@onready var _stage: Label = %Stage


func _ready() -> void:
	_streamer.jump_profile = JumpProfile.preset("snappy")
	for row: Array in STAGES:
		var stage: FootholdRunStage = FootholdRunStage.new()
		stage.start_tiles = row[0]
		stage.config = MapGenerationConfig.new()
		stage.config.style = row[1]
		stage.config.difficulty = row[3]
		stage.config.spawn_density = 0.5
		stage.theme = StageThemeProfile.preset(str(row[2]))
		_streamer.stages.append(stage)
	_streamer.collected.connect(_on_collected)
	_streamer.stage_changed.connect(_on_stage_changed)
	_streamer.failed.connect(_stage.set_text)


func _physics_process(delta: float) -> void:
	if _player.velocity.x != 0.0:
		_facing = signf(_player.velocity.x)
	_reloading -= delta
	if _reloading <= 0.0 and (_bot.is_playing() or _wants_to_shoot()):
		_shoot()
	_distance.text = "%d m" % _streamer.get_farthest_distance()
	_score.text = "%d coins  ·  %d defeated" % [_coins, _defeated]


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.keycode == KEY_N:
		_coins = 0
		_defeated = 0
		_streamer.start()
	elif key.keycode == KEY_B and _bot.is_playing():
		_bot.stop()
	elif key.keycode == KEY_B:
		_bot.play()


func _wants_to_shoot() -> bool:
	return Input.is_physical_key_pressed(KEY_X) or Input.is_joy_button_pressed(0, JOY_BUTTON_X)


func _shoot() -> void:
	_reloading = SECONDS_A_SHOT
	var bullet: Bullet = Bullet.new()
	bullet.direction = _facing
	bullet.position = _player.position + Vector2(6.0 * _facing, -7.0)
	bullet.hit.connect(_on_hit)
	add_child(bullet)


func _on_hit(enemy: FootholdEnemy) -> void:
	_defeated += 1
	enemy.defeat()


func _on_collected(_coin: Node2D) -> void:
	_coins += 1


func _on_stage_changed(index: int) -> void:
	_stage.text = "Stage %d: %s" % [index + 1, STAGES[index][1]]
