extends SceneTree
## Runs each GDScript snippet of the manual. Any error or warning fails it.


func _initialize():
	await process_frame
	print("TEST package.it_has_its_papers")
	for file in ["LICENSE", "README.md", "THIRD-PARTY-NOTICES.txt"]:
		if not FileAccess.file_exists("res://addons/foothold/" + file):
			print("FAIL there is no ", file)
	if (
		"MPL-2.0, https"
		not in FileAccess.get_file_as_string("res://addons/foothold/THIRD-PARTY-NOTICES.txt")
	):
		print("FAIL the notices lack the bindings")
	for file in DirAccess.get_files_at("res://snippets"):
		print("TEST snippets.", file.get_basename())
		await _run(load("res://snippets/" + file).new())
	print("DONE")
	quit()


func _run(snippet):
	if snippet is FootholdBeat:
		return _use_in_a_stage(snippet)
	var holder = Node2D.new()
	root.add_child(holder)
	if snippet.has_method("set_up"):
		snippet.set_up(holder)
	holder.add_child(snippet)
	await create_timer(0.2).timeout
	if snippet.has_method("set_up"):
		# What the snippet has changed must work too.
		snippet.generator.generate()
		snippet.dungeon.generate()
	elif snippet.find_children("*", "TileMapLayer", true, false).is_empty():
		print("FAIL it built nothing")
	holder.queue_free()
	await process_frame
	await process_frame


func _use_in_a_stage(beat):
	beat.beat_name = "snippet"
	beat.weight = 100.0
	var generator = MapGenerator.new()
	generator.seed = 1
	generator.config.custom_style = FootholdStyle.new()
	generator.config.custom_style.beats = [beat] as Array[FootholdBeat]
	if not generator.generate().get_beats().any(func(used): return used.name == "snippet"):
		print("FAIL the stage does without its beat")
	generator.free()
