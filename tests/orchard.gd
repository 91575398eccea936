extends RefCounted
## A small game with a hand-made level, and the habits that real ones have.

const Painted = preload("res://painted.gd")

const FOLDER = "res://fixtures/orchard/"
const CORNER = Vector2(-96, 160)
## P is the player, G the goal, o a quince and s a snail.
const ROWS = [
	"........................................",
	"........................................",
	"........................................",
	"......................f.T...............",
	".....................######.............",
	"...............o.o...######.............",
	"..............====....v..v..............",
	".................................o..f.G.",
	".T.P.f..o.......................########",
	"###########.......f.^^..T...f...########",
	"###########..s.#########################",
	"########################################",
	"########################################",
	"########################################",
]


## Options: `goal` is a scene's name or empty, and the others are flags.
static func level(options = {}):
	var has_sky = not options.get("has_picture", false)
	var root = Painted.level(ROWS, {corner = CORNER, has_sky = has_sky, is_outlined = true})
	root.set_script(load(FOLDER + "level.gd"))
	if not has_sky:
		var picture = Painted.add(root, Sprite2D.new(), "Hills", CORNER + Vector2(320, 100))
		picture.texture = Painted.Art.texture(Vector2i(640, 320), Color.SKY_BLUE)
		root.move_child(picture, 0)
	var harvest = Painted.add(root, Node2D.new(), "Harvest", Vector2(5, 7))
	for feet in Painted.feet_of(ROWS, "o"):
		var quince = _place(harvest, "quince", feet - Vector2(5, 15))
		quince.worth = 5
		quince.add_to_group("ripe", true)
		quince.connect("taken", Callable(root, "_on_taken"), CONNECT_PERSIST)
	_place(root, "snail", Painted.feet_of(ROWS, "s")[0] - Vector2(0, 5))
	var goal = options.get("goal", "gate")
	if goal:
		var node = _place(root, goal, Painted.feet_of(ROWS, "G")[0] - Vector2(0, 12))
		node.set("next_scene", load(FOLDER + "credits.tscn"))
	var board = Painted.add(root, Label.new(), "Sign", CORNER)
	board.text = "Welcome"
	board.size = Vector2(120, 40)
	var player = _place(root, "picker", Painted.feet_of(ROWS, "P")[0] - Vector2(0, 7))
	var is_fixed = options.get("has_fixed_camera", false)
	var eye = Painted.add(root if is_fixed else player, Camera2D.new(), "Camera")
	eye.position = player.position if is_fixed else Vector2.ZERO
	eye.zoom = Vector2(2, 2)
	if options.get("has_kill_zone"):
		var scene = load("res://fixtures/games/kill_zone.tscn")
		var zone = scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
		Painted.add(root, zone, "Abyss", CORNER + Vector2(0, 300))
		var shape = Painted.add(zone, CollisionShape2D.new(), "Shape")
		shape.shape = WorldBoundaryShape2D.new()
	return root


## Makes the Ground, Plants and Sky of a level the layers of one old TileMap.
static func with_an_old_tile_map(root):
	var map = ClassDB.instantiate("TileMap")
	map.tile_set = root.get_node("Ground").tile_set
	Painted.add(root, map, "World", CORNER)
	root.move_child(map, 0)
	var names = ["Sky", "Plants", "Ground"]
	for index in names.size():
		var layer = root.get_node(names[index])
		if index > 0:
			map.add_layer(index)
		for cell in layer.get_used_cells():
			map.set_cell(index, cell, 0, layer.get_cell_atlas_coords(cell))
		layer.free()
	return root


static func save(root, path):
	var packed = PackedScene.new()
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, path)
	return path


static func _place(parent, name, in_the_level):
	var node = load(FOLDER + name + ".tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	return Painted.add(parent, node, name.capitalize(), CORNER + in_the_level)
