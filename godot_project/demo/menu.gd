extends CanvasLayer
## The menu in the corner of the demo and of every example. It opens any of them.

const FOLDER: String = "res://examples"

var button: MenuButton = MenuButton.new()


func _ready() -> void:
	var popup: PopupMenu = button.get_popup()
	_add_scene("game", "res://demo/game/game.tscn")
	_add_scene("seed_browser", "res://demo/demo.tscn")
	for example: String in DirAccess.get_directories_at(FOLDER):
		_add_scene(example, "%s/%s/%s.tscn" % [FOLDER, example, example])
	popup.index_pressed.connect(_open)
	button.text = "Examples (Esc)"
	button.flat = false
	layer = 100
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(button)
	button.set_anchors_and_offsets_preset(Control.PRESET_BOTTOM_RIGHT, Control.PRESET_MODE_MINSIZE)


func _unhandled_input(event: InputEvent) -> void:
	var pad: InputEventJoypadButton = event as InputEventJoypadButton
	var is_start: bool = pad != null and pad.pressed and pad.button_index == JOY_BUTTON_START
	if is_start or event.is_action_pressed("ui_cancel"):
		button.show_popup()


func _add_scene(title: String, path: String) -> void:
	button.get_popup().add_item(title.capitalize())
	button.get_popup().set_item_metadata(-1, path)


func _open(index: int) -> void:
	get_tree().change_scene_to_file(button.get_popup().get_item_metadata(index))
