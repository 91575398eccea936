extends CanvasLayer
## The game's menus, its world map and its HUD. They keep running while the game is paused.

signal pause_pressed

const STAGE_SIZE: Vector2 = Vector2(128, 72)
const PATH_SIZE: Vector2 = Vector2(36, 4)
const WORLD_NAME_WIDTH: float = 310.0
const GOLD: Color = Color(1.0, 0.85, 0.37)

@onready var _hud: Control = %Hud
@onready var _stage: Label = %Stage
@onready var _coins: Label = %Coins
@onready var _boss_health: ProgressBar = %BossHealth
@onready var _menu: Control = %Menu
@onready var _heading: Label = %Heading
@onready var _text: Label = %Text
@onready var _choices: VBoxContainer = %Choices


func _unhandled_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	var pad: InputEventJoypadButton = event as InputEventJoypadButton
	var is_pause: bool = (
		(key != null and key.keycode == KEY_P)
		or (pad != null and pad.button_index == JOY_BUTTON_BACK)
	)
	if is_pause and event.is_pressed() and not event.is_echo():
		pause_pressed.emit()


## `choices` has a Callable for the text of each button.
func show_menu(heading: String, text: String, choices: Dictionary) -> void:
	_heading.text = heading
	_text.text = text
	_menu.show()
	_hud.hide()
	for old: Node in _choices.get_children():
		_choices.remove_child(old)
		old.queue_free()
	for choice: String in choices:
		var button: Button = _add_button(_choices, choice, choices[choice])
		button.custom_minimum_size = Vector2(260, 52)
		button.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
		if button.get_index() == 0:
			button.grab_focus()


## A path of stages for each world. `play` gets the index of the one that is chosen.
func show_world_map(generator: MapGenerator, coins: int, play: Callable) -> void:
	show_menu("World map", "Coins: %d" % coins, {})
	var campaign: FootholdCampaign = generator.campaign
	var index: int = 0
	for world: FootholdCampaignWorld in campaign.worlds:
		var row: HBoxContainer = _add_world(world.world_name)
		for stage: FootholdCampaignStage in world.stages:
			var is_open: bool = index <= generator.levels_finished
			if stage != world.stages[0]:
				_add_path(row, is_open)
			var label: String = campaign.get_label_of(index)
			var note: String = "Boss" if stage.has_boss else ""
			if index < generator.levels_finished:
				note = "Coins: %d" % generator.progress_data.get(label, 0)
			var text: String = ("%s\n%s" % [label, note]).strip_edges()
			var button: Button = _add_button(row, text, play.bind(index))
			button.custom_minimum_size = STAGE_SIZE
			button.disabled = not is_open
			if index == generator.level_index:
				button.grab_focus()
			index += 1


func close_menu() -> void:
	_menu.hide()
	_hud.show()


func show_stage(title: String) -> void:
	_stage.text = title
	show_coins(0)
	show_boss_health(0.0, 1.0)


func show_coins(count: int) -> void:
	_coins.text = "Coins: %d" % count


func show_boss_health(health: float, max_health: float) -> void:
	_boss_health.visible = health > 0.0
	_boss_health.max_value = max_health
	_boss_health.value = health


func _add_button(parent: Control, text: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.text = text
	button.pressed.connect(action, CONNECT_DEFERRED)
	parent.add_child(button)
	return button


func _add_world(world_name: String) -> HBoxContainer:
	var row: HBoxContainer = HBoxContainer.new()
	var label: Label = Label.new()
	row.add_theme_constant_override("separation", 0)
	label.text = world_name
	label.custom_minimum_size.x = WORLD_NAME_WIDTH
	row.add_child(label)
	_choices.add_child(row)
	return row


func _add_path(row: HBoxContainer, is_open: bool) -> void:
	var path: ColorRect = ColorRect.new()
	path.color = GOLD if is_open else Color(1, 1, 1, 0.2)
	path.custom_minimum_size = PATH_SIZE
	path.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	row.add_child(path)
