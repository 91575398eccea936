extends Node
## In a game that the dock started, writes down the seed and the player once that stands on its map.


func _ready():
	var current = get_tree().current_scene
	set_physics_process(current != null and "playground" in current.scene_file_path)


func _physics_process(_delta):
	var applier = get_tree().current_scene.get_node("MapApplier")
	if applier.get_player().is_on_floor():
		DirAccess.make_dir_recursive_absolute("res://.scratch")
		FileAccess.open("res://.scratch/witness.txt", FileAccess.WRITE).store_string(
			"%d %s" % [applier.get_map().seed, applier.get_player().scene_file_path]
		)
		set_physics_process(false)
