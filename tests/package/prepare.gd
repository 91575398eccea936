extends SceneTree
## Makes the files that the manual's snippets name.

const TEXTS = {
	"hard.json": '{"difficulty": 0.9}',
	"level.txt": "........\n........\nS......G\n###..###",
	"other.txt": "--------\n--------\nS------G\nXXX--XXX",
}
const SLIME = """extends CharacterBody2D
var direction = 1.0
func _physics_process(delta):
	if is_on_wall():
		direction = signf(get_wall_normal().x)
	velocity = Vector2(30.0 * direction, velocity.y + 600.0 * delta)
	move_and_slide()
"""


func _initialize():
	await process_frame
	for file in TEXTS:
		FileAccess.open(file, FileAccess.WRITE).store_string(TEXTS[file])
	Image.create_empty(64, 32, false, Image.FORMAT_RGBA8).save_png("res://hills.png")
	ResourceSaver.save(load("res://addons/foothold/art/tiles.tres").duplicate(), "res://tiles.tres")
	var tree = Sprite2D.new()
	tree.texture = load("res://addons/foothold/art/lamp.png")
	_save(tree, "res://tree.tscn")

	var hero = load("res://hero.gd").new()
	var shape = _add(hero, CollisionShape2D.new())
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(10, 14)
	_save(hero, "res://player.tscn")

	var slime = CharacterBody2D.new()
	var script = GDScript.new()
	script.source_code = SLIME
	script.reload()
	slime.set_script(script)
	_add(slime, CollisionShape2D.new()).shape = RectangleShape2D.new()
	_save(slime, "res://slime.tscn")

	var scene = load("res://player.tscn")
	var level = Node2D.new()
	var generator = _add(level, MapGenerator.new())
	generator.applier = _add(level, MapApplier.new())
	generator.applier.player_node = _add(level, scene.instantiate())
	generator.jump_profile = JumpProfile.from_pixels(16, 120.0, -290.0, 720.0)
	_save(level, "res://level.tscn")

	var painted = Node2D.new()
	var ground = _add(painted, TileMapLayer.new())
	ground.tile_set = load("res://tiles.tres")
	var cells = range(90).map(func(index): return Vector2i(index % 30, floori(index / 30.0)))
	ground.set_cells_terrain_connect(cells, 0, 0)
	_add(painted, scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)).position = Vector2(40, -8)
	_save(painted, "res://level_1.tscn")
	print("DONE")
	quit()


func _add(parent, node):
	parent.add_child(node, true)
	node.owner = parent
	return node


func _save(node, path):
	var packed = PackedScene.new()
	node.name = path.get_file().get_basename().capitalize()
	packed.pack(node)
	ResourceSaver.save(packed, path)
	node.free()
