extends Node2D
## The addon runs the rooms, doors and drops. These scripts have the game's rules.

const Bomb := preload("res://examples/top_down/bomb.gd")
const Boss := preload("res://examples/top_down/enemies/boss.gd")
const Charger := preload("res://examples/top_down/enemies/charger.gd")
const Enemy := preload("res://examples/top_down/enemies/enemy.gd")
const Health := preload("res://examples/top_down/health.gd")
const Hero := preload("res://examples/top_down/hero.gd")
const Icons := preload("res://examples/top_down/icons.gd")
const Paths := preload("res://examples/top_down/enemies/paths.gd")
const Pockets := preload("res://examples/top_down/pockets.gd")
const Shooter := preload("res://examples/top_down/enemies/shooter.gd")
const Sniper := preload("res://examples/top_down/enemies/sniper.gd")
const BOMB_DAMAGE: int = 5
## Rooms this many doors from the start have snipers among their ranged enemies.
const SNIPER_DEPTH: int = 3

var save_path: String = "user://top_down.cfg"
var _paths: Paths

@onready var _dungeon: FootholdDungeon = $Dungeon
@onready var _applier: MapApplier = $Applier
@onready var _hero: Hero = $Hero
@onready var _banner: Label = %Banner
@onready var _keys: Label = %Keys


func _ready() -> void:
	_applier.theme = StageThemeProfile.preset("temple")
	for item: String in ["heart", "skill_charge", "bomb"]:
		_dungeon.drop_looks[item] = Icons.of(item)
	_dungeon.pickup_hook = take
	_dungeon.started.connect(_show_banner.bind(""))
	_dungeon.room_entered.connect(func(room: int) -> void: _keys.visible = room == 0)
	_dungeon.fight_started.connect(_on_fight_started)
	_dungeon.obstacle_broken.connect(_on_obstacle_broken)
	_applier.goal_reached.connect(_show_banner.bind("The dungeon is yours! N begins another."))
	_hero.died.connect(_show_banner.bind("You fell. N begins again, and L loads.", true))
	_hero.bomb_laid.connect(_lay_bomb)
	begin()


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	match key.keycode:
		KEY_N:
			begin()
		KEY_K:
			save_game()
		KEY_L:
			load_game()


func begin() -> void:
	_hero.health = Health.new()
	_hero.pockets = Pockets.new()
	_dungeon.generate()


## Tells whether the hero took an item. What does not fit stays on the floor.
func take(item: String) -> bool:
	match item:
		"heart":
			return _hero.health.heal(Health.HEART)
		"treasure":
			return _hero.health.add_shield(Health.HEART)
		"key":
			return _dungeon.keys < Pockets.CAP
	return _hero.pockets.put(item)


func save_game() -> void:
	if _hero.health.halves == 0:
		return
	var file: ConfigFile = ConfigFile.new()
	file.set_value("game", "dungeon", _dungeon.save_state())
	file.set_value("game", "halves", _hero.health.halves)
	file.set_value("game", "shield", _hero.health.shield)
	file.set_value("game", "pockets", _hero.pockets.counts)
	_flash("Saved" if file.save(save_path) == OK else "%s can't be written" % save_path)


func load_game() -> void:
	var file: ConfigFile = ConfigFile.new()
	if file.load(save_path) != OK:
		_flash("Nothing is saved yet. K saves.")
	elif _dungeon.load_state(str(file.get_value("game", "dungeon", ""))) != OK:
		_flash("The saved game can't be read")
	else:
		_hero.health.halves = file.get_value("game", "halves", Health.FULL)
		_hero.health.shield = file.get_value("game", "shield", 0)
		_hero.pockets.counts = file.get_value("game", "pockets", Pockets.new().counts)


func _on_fight_started(index: int) -> void:
	var room: Dictionary = _dungeon.get_room(index)
	var holder: Node2D = room.node
	_paths = Paths.new(get_world_2d(), room.bounds)
	var kinds: Dictionary = {"melee": Enemy, "ranged": Shooter, "charge": Charger, "boss": Boss}
	if room.depth >= SNIPER_DEPTH:
		kinds.ranged = Sniper
	for spawn: Dictionary in room.spawns:
		var kind: GDScript = kinds[spawn.role]
		var enemy: Enemy = kind.new()
		enemy.hero = _hero
		enemy.paths = _paths
		enemy.position = holder.to_local(spawn.position)
		holder.add_child(enemy)
		_dungeon.add_enemy(enemy)
		if kind == Sniper:
			kinds.ranged = Shooter


func _on_obstacle_broken(broken: FootholdObstacle) -> void:
	if _paths != null:
		var size: Vector2 = broken.size_tiles * broken.tile_size
		_paths.survey(Rect2(broken.global_position - size * Vector2(0.5, 1.0), size))


func _lay_bomb() -> void:
	var bomb: Bomb = Bomb.new()
	bomb.position = _hero.get_middle()
	bomb.exploded.connect(_on_exploded)
	_hero.add_sibling(bomb)


func _on_exploded(at: Vector2, radius: float) -> void:
	_dungeon.open_secrets_near(at, radius)
	for enemy: Enemy in _dungeon.get_enemies():
		if enemy.global_position.distance_to(at) < radius:
			enemy.hurt(BOMB_DAMAGE)
	if _hero.get_middle().distance_to(at) < radius:
		_hero.hurt(Health.Grade.LIGHT)


func _show_banner(text: String, stops_the_hero: bool = false) -> void:
	_banner.text = text
	_hero.set_physics_process(not stops_the_hero)
	_hero.set_process_unhandled_input(not stops_the_hero)


func _flash(text: String) -> void:
	_banner.text = text
	create_tween().tween_callback(_banner.set_text.bind("")).set_delay(1.5)
