extends Node
## In a game that the dock started, writes down the seed once the player stands on its map.


func _ready():
	var current = get_tree().current_scene
	set_physics_process(current != null and current.name == "Playground")


func _physics_process(_delta):
	var applier = get_tree().current_scene.get_node("MapApplier")
	if applier.get_player().is_on_floor():
		DirAccess.make_dir_recursive_absolute("res://.scratch")
		FileAccess.open("res://.scratch/witness.txt", FileAccess.WRITE).store_string(
			str(applier.get_map().seed)
		)
		set_physics_process(false)
