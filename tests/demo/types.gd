extends SceneTree
## Compiles each script of the demo's project, in which an untyped declaration is an error.


func _initialize() -> void:
	await process_frame
	_compile_all("res://demo")
	_compile_all("res://examples")
	print("DONE")
	quit()


func _compile_all(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			print("TEST types.", folder.path_join(file))
			if not (load(folder.path_join(file)) as GDScript).can_instantiate():
				print("FAIL it does not compile")
	for inner: String in DirAccess.get_directories_at(folder):
		_compile_all(folder.path_join(inner))
