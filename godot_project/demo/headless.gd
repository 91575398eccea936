extends SceneTree
## Lets the bot play the demo's first stage, and saves its picture to the path after `--`.


func _initialize() -> void:
	var demo: Node = (load("res://demo/demo.tscn") as PackedScene).instantiate()
	var applier: MapApplier = demo.get_node("MapApplier")
	# The route is proven. Getting past enemies is not, and would leave the result to luck.
	applier.spawn_enemies = false
	root.add_child(demo)
	await process_frame

	var bot: FootholdBot = demo.get_node("Bot")
	var map: MapBlueprint = applier.get_map()
	var picture: String = OS.get_cmdline_user_args()[0]
	print("SAY Seed %d: %d tiles long, proven in %d moves." % _figures(map))
	bot.play()
	if await bot.ended:
		var result: Array = [bot.get_play_time(), bot.get_deaths()]
		print("SAY The bot reached the goal in %.1f s, with %d deaths." % result)
	else:
		print("FAIL ", bot.get_last_error())
	if map.to_image().save_png(picture) == OK:
		print("SAY The map's picture is in ", picture)
	print("DONE")
	quit()


func _figures(map: MapBlueprint) -> Array[int]:
	return [map.seed, map.get_size().x, map.get_route().size()]
