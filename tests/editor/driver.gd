@tool
extends "res://suite.gd"
## What the editor's suites share. They work the dock through its controls, which they find by name.

var dock:
	get:
		return EditorInterface.get_base_control().find_child("Workspace", true, false).get_parent()
var scene:
	get:
		return EditorInterface.get_edited_scene_root()
var generator:
	get:
		return scene.get_node("MapGenerator")
var applier:
	get:
		return scene.get_node("MapApplier")


func control(name):
	return dock.find_child(name, true, false)


func frames(count):
	for _frame in count:
		await tree.process_frame


func open_new_scene():
	var packed = PackedScene.new()
	packed.pack(world)
	var path = scratch_file("level.tscn")
	ResourceSaver.save(packed, path)
	EditorInterface.open_scene_from_path(path)
	await frames(3)


func add_owned(node):
	scene.add_child(node, true)
	node.owner = scene
	return node


func set_up():
	await open_new_scene()
	control("Pages").current_tab = 0
	await press("SetUp")
	check(await shows("Proven"), control("Status").text)


## Waits until the status line has a text.
func shows(text):
	await frames(3)
	return await until(func(): return text in control("Status").text)


func press(name):
	var button = control(name)
	check(not button.disabled, name + " is enabled")
	if button.toggle_mode:
		button.button_pressed = not button.button_pressed
	button.pressed.emit()
	await frames(4)


func choose(name, index):
	control(name).select(index)
	control(name).item_selected.emit(index)
	await frames(4)


## Chooses an entry of the File menu, and then a path in its dialog.
func choose_file(menu_index, dialog, path):
	control("File").get_popup().index_pressed.emit(menu_index)
	await frames(4)
	control(dialog).hide()
	control(dialog).file_selected.emit(path)
	await frames(4)


func type_seed(text):
	control("Seed").text = str(text)
	control("Seed").text_submitted.emit(str(text))
	await frames(4)


## Presses Apply, which waits for the preview's map, and gives what is then built.
func apply():
	var before = applier.get_map()
	await press("Apply")
	check(await until(func(): return applier.get_map() != before), "Apply builds a map")
	return applier.get_map()


## By the Scene menu, since the editor keeps stacks of its own.
func undo(item = "Undo"):
	var menus = EditorInterface.get_base_control().find_children("Scene", "PopupMenu", true, false)
	var menu = menus[0]
	for index in menu.item_count:
		if menu.get_item_text(index) == item:
			menu.id_pressed.emit(menu.get_item_id(index))
	await frames(4)


func redo():
	await undo("Redo")


## The scene as it would be saved.
func state():
	var described = {}
	var packed = PackedScene.new()
	packed.pack(scene)
	var saved = packed.get_state()
	for node in saved.get_node_count():
		described[saved.get_node_path(node)] = saved.get_node_type(node)
		for index in saved.get_node_property_count(node):
			var value = saved.get_node_property_value(node, index)
			var key = (
				"%s:%s" % [saved.get_node_path(node), saved.get_node_property_name(node, index)]
			)
			described[key] = value.get_class() if value is Object else var_to_str(value)
	return described


func is_as(expected, what):
	var now = state()
	var differs = func(key): return now.get(key) != expected.get(key)
	same((now.keys() + expected.keys()).filter(differs).slice(0, 5), [], "what differs " + what)


func save_and_reopen():
	# A thumbnail needs a screen.
	EditorInterface.save_scene_as(scene.scene_file_path, false)
	EditorInterface.reload_scene_from_path(scene.scene_file_path)
	await frames(5)
