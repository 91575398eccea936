extends SceneTree
## Lets the bot play the example for a while, as a check that it runs.


func _initialize() -> void:
	var scene: PackedScene = load("res://examples/run_and_gun/run_and_gun.tscn")
	var game: Node = scene.instantiate()
	var streamer: FootholdStreamer = game.get_node("Streamer")
	streamer.seed = 1
	root.add_child(game)
	(game.get_node("Bot") as FootholdBot).play()
	for _tick: int in 4000:
		await physics_frame
	var distance: String = (game.get_node("%Distance") as Label).text
	var score: String = (game.get_node("%Score") as Label).text
	var is_played: bool = distance.to_int() > 200 and not score.ends_with(" 0 defeated")
	print("SAY " if is_played else "FAIL ", "Run and gun: ", distance, ", ", score)
	print("DONE")
	quit()
