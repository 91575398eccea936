extends MapApplier
## Generates a floor, with the monsters of the library, and groups them into arenas.

const Arena := preload("res://examples/card_battles/world/arena.gd")
const Library := preload("res://examples/card_battles/rules/library.gd")
## The monsters of each den, by the column that it begins in.
const DENS: Dictionary = {50: 2, 95: 3, 140: 4}
## A den's places are on its floor, so only what does not fly would be put there.
const STANDING: Dictionary = {
	"speed": 0.0, "flying": false, "hurts_on_contact": false, "can_be_stomped": false
}

var arenas: Array[Arena] = []
var generator: MapGenerator = MapGenerator.new()


func _init() -> void:
	add_child(generator)
	generator.applier = self
	generator.jump_profile = JumpProfile.preset("snappy")
	var config: MapGenerationConfig = generator.config
	config.fit_to(generator.jump_profile)
	config.length_tiles = 210
	config.difficulty = 0.3
	config.gimmick_density = 0.0
	config.cliff_density = 0.0
	config.include_boss_room = true
	config.view_size_tiles = Vector2i(26, 15)
	config.spawn_density = 1.0
	config.max_spawn_per_map = 11
	for column: int in DENS:
		config.pieces.append(_den(column, DENS[column]))


## Tells whether it could. If not, the generator's `get_last_error()` says why.
func build(library: Library, map_seed: int, floor_number: int) -> bool:
	var looks: PackedStringArray = StageThemeProfile.get_preset_names()
	theme = StageThemeProfile.preset(looks[(floor_number - 1) % looks.size()])
	theme.enemy_weights = {}
	catalog = _catalog_of(library)
	generator.seed = map_seed
	if generator.generate() == null:
		return false
	get_boss_arena().fixes_camera = false
	# The cards take the bottom of the screen.
	get_camera().set("frames_the_ground", false)
	arenas.clear()
	for point: SpawnPoint in get_spawn_points():
		while arenas.is_empty() or not arenas[-1].take(point):
			arenas.append(Arena.new())
	return true


func _catalog_of(library: Library) -> MapResourceCatalog:
	var made: MapResourceCatalog = MapResourceCatalog.new()
	made.set_slot_enabled("flying_enemy", false)
	for id: String in library.enemies:
		var enemy: Dictionary = library.enemies[id]
		var scene: PackedScene = load("res://addons/foothold/scenes/%s.tscn" % enemy.art)
		var slot: String = "boss" if enemy.rank == "boss" else "walking_enemy"
		var entry: FootholdCatalogEntry = made.add_scene(slot, scene)
		entry.resource_name = id
		entry.weight = enemy.weight
		entry.overrides = STANDING
	return made


## A level floor with room for the player and a row of monsters.
func _den(column: int, monsters: int) -> FootholdPiece:
	var row: String = "S......." + "E...".repeat(monsters) + "G"
	var piece: FootholdPiece = FootholdPiece.new()
	piece.piece_name = "den of %d" % monsters
	piece.text = row + "\n" + "#".repeat(row.length())
	piece.place_tiles = column
	return piece
