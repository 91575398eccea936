extends Control
## Shows a battle, and takes the player's moves from the mouse, the keyboard and a gamepad.

signal ended

const Battle := preload("res://examples/card_battles/rules/battle.gd")
const Fighter := preload("res://examples/card_battles/rules/fighter.gd")
const Looks := preload("res://examples/card_battles/ui/looks.gd")
const Plate := preload("res://examples/card_battles/ui/plate.gd")
## The room beside the hand, for the energy and the End Turn button.
const SIDES: float = 400.0
## A jump that was pressed as the fight began must not play a card.
const SECONDS_TO_SETTLE: float = 0.6
const KEY_STEPS: Dictionary = {KEY_UP: -1, KEY_DOWN: 1, KEY_TAB: 1}
const PAD_STEPS: Dictionary = {
	JOY_BUTTON_LEFT_SHOULDER: -1,
	JOY_BUTTON_RIGHT_SHOULDER: 1,
	JOY_BUTTON_DPAD_UP: -1,
	JOY_BUTTON_DPAD_DOWN: 1,
}

var battle: Battle
## One for each monster.
var plates: Array[Plate] = []
var _age: float = 0.0

@onready var _hand: HBoxContainer = %Hand
@onready var _energy: Label = %Energy
@onready var _end_turn: Button = %EndTurn
@onready var _holder: Control = %Plates


func _ready() -> void:
	_end_turn.pressed.connect(_on_end_turn)


func _process(delta: float) -> void:
	_age += delta


## Before the buttons, which would move their focus with these.
func _input(event: InputEvent) -> void:
	if not visible or not event.is_pressed() or event.is_echo():
		return
	var key: Key = (event as InputEventKey).keycode if event is InputEventKey else KEY_NONE
	var pad: InputEventJoypadButton = event as InputEventJoypadButton
	var button: JoyButton = JOY_BUTTON_INVALID if pad == null else pad.button_index
	if key in KEY_STEPS or button in PAD_STEPS:
		battle.pick_next(KEY_STEPS.get(key, 0) + PAD_STEPS.get(button, 0))
		_mark_the_target()
	elif key == KEY_E or button == JOY_BUTTON_Y:
		_on_end_turn()
	elif key >= KEY_1 and key <= KEY_9:
		_on_card_pressed(key - KEY_1)
	elif key != KEY_SPACE and (button != JOY_BUTTON_A or _age > SECONDS_TO_SETTLE):
		return
	get_viewport().set_input_as_handled()


## `bodies` has a node on the map for each of the battle's monsters.
func begin(new_battle: Battle, player: Node2D, bodies: Array[Node2D]) -> void:
	battle = new_battle
	_age = 0.0
	plates.clear()
	for old: Node in _holder.get_children():
		old.queue_free()
	_add_plate(battle.player, player).mouse_filter = MOUSE_FILTER_IGNORE
	for index: int in battle.monsters.size():
		plates.append(_add_plate(battle.monsters[index], bodies[index]))
		plates[index].pressed.connect(_on_plate_pressed.bind(index))
	show()
	_refresh()


func _add_plate(fighter: Fighter, body: Node2D) -> Plate:
	var plate: Plate = Plate.new()
	plate.fighter = fighter
	plate.body = body
	_holder.add_child(plate)
	return plate


func _on_plate_pressed(index: int) -> void:
	battle.pick(index)
	_mark_the_target()


func _on_card_pressed(index: int) -> void:
	battle.play(index)
	_refresh()


func _on_end_turn() -> void:
	battle.end_turn()
	_refresh()


func _mark_the_target() -> void:
	for index: int in plates.size():
		plates[index].is_target = index == battle.target


func _refresh() -> void:
	for plate: Plate in plates:
		if not plate.fighter.is_alive() and is_instance_valid(plate.body):
			plate.body.queue_free()
	if battle.is_over():
		hide()
		ended.emit()
		return
	var buttons: Array[Button] = []
	for index: int in battle.deck.hand.size():
		buttons.append(Looks.card_button(battle.deck.hand[index], battle.get_card(index)))
		buttons[index].disabled = not battle.can_play(index)
		buttons[index].pressed.connect(_on_card_pressed.bind(index))
	Looks.deal(_hand, buttons, size.x - SIDES)
	var piles: Array = [
		battle.energy, battle.deck.draw_pile.size(), battle.deck.discard_pile.size()
	]
	_energy.text = "Energy %d\nDraw %d\nDiscard %d" % piles
	_mark_the_target()
	var playable: Array[Button] = buttons.filter(
		func(card: Button) -> bool: return not card.disabled
	)
	(_end_turn if playable.is_empty() else playable[0]).grab_focus()
