extends Node2D
## Walk a generated stage, and fight its monsters with cards.

const Arena := preload("res://examples/card_battles/world/arena.gd")
const Battle := preload("res://examples/card_battles/rules/battle.gd")
const Fight := preload("res://examples/card_battles/ui/fight.gd")
const Library := preload("res://examples/card_battles/rules/library.gd")
const Looks := preload("res://examples/card_battles/ui/looks.gd")
const Reward := preload("res://examples/card_battles/ui/reward.gd")
const Run := preload("res://examples/card_battles/rules/run.gd")
const Stage := preload("res://examples/card_battles/world/stage.gd")
const LAST_SEED: int = 2147483647

## -1 picks a new one for each run. It is also the seed of the first floor's map.
@export var run_seed: int = -1
@export_dir var data_folder: String = Library.FOLDER

var run: Run
var _arena: Arena
var _map_seed: int

@onready var _stage: Stage = $Stage
@onready var _focus: Marker2D = $Focus
@onready var _fight: Fight = %Fight
@onready var _reward: Reward = %Reward
@onready var _status: Label = %Status
@onready var _ending: Control = %Ending
@onready var _epitaph: Label = %Epitaph
@onready var _restart: Button = %Restart


func _ready() -> void:
	# Godot's default leaves the gamepad out of pressing buttons.
	var accept: InputEventJoypadButton = InputEventJoypadButton.new()
	accept.device = -1
	accept.button_index = JOY_BUTTON_A
	InputMap.action_add_event("ui_accept", accept)
	_fight.ended.connect(_on_fight_ended)
	_restart.pressed.connect(begin_run)
	begin_run()


func _physics_process(_delta: float) -> void:
	var player: FootholdPlayer = _stage.get_player() as FootholdPlayer
	if player == null or _arena != null or not player.is_on_floor():
		return
	for arena: Arena in _stage.arenas:
		if arena.get_bounds().has_point(player.global_position):
			_begin_fight(arena)
			return


func _process(_delta: float) -> void:
	if run == null:
		return
	var figures: Array = [run.floor_number, run.player.hp, run.player.max_hp, run.gold]
	_status.text = "Floor %d  ·  HP %d / %d  ·  Gold %d" % figures + "  ·  Map %d" % _map_seed
	if run.gold == 0 and _arena == null:
		_status.text += "\nArrows run  ·  Space jumps  ·  Walk up to a monster to fight it"
	for id: String in run.relics:
		_status.text += "\n" + Looks.describe_relic(id, run.library.relics[id])


func begin_run() -> void:
	_ending.hide()
	var library: Library = Library.new(data_folder)
	if not library.errors.is_empty():
		_end("\n".join(library.errors.slice(0, 8)))
		return
	_map_seed = randi_range(0, LAST_SEED) if run_seed == -1 else run_seed
	run = Run.new(library, _map_seed)
	_begin_floor()


func _begin_floor() -> void:
	_arena = null
	if not _stage.build(run.library, _map_seed, run.floor_number):
		_end(_stage.generator.get_last_error())


func _begin_fight(arena: Arena) -> void:
	var player: Node2D = _stage.get_player()
	var bodies: Array[Node2D] = []
	var view: Rect2 = Rect2(player.global_position, Vector2.ZERO)
	for point: SpawnPoint in arena.points:
		bodies.append(point.get_enemies()[0])
		view = view.expand(point.global_position)
	_arena = arena
	_focus.global_position = view.get_center()
	_hold_the_player(true)
	_fight.begin(Battle.new(run, arena.get_enemy_ids()), player, bodies)


func _on_fight_ended() -> void:
	if not _fight.battle.is_won():
		_end("You fell on floor %d, with %d gold." % [run.floor_number, run.gold])
		return
	var prize: Dictionary = run.reward(_arena.get_enemy_ids())
	_reward.open(run, prize)
	await _reward.closed
	_stage.arenas.erase(_arena)
	_arena = null
	_hold_the_player(false)
	if prize.ends_floor:
		_map_seed = run.dice.randi_range(0, LAST_SEED)
		_begin_floor()


func _hold_the_player(holds: bool) -> void:
	var player: Node2D = _stage.get_player()
	player.process_mode = PROCESS_MODE_DISABLED if holds else PROCESS_MODE_INHERIT
	(_stage.get_camera() as FootholdCamera).target = _focus if holds else player


func _end(message: String) -> void:
	_epitaph.text = message
	_ending.show()
	_restart.grab_focus()
