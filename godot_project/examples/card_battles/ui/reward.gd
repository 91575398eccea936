extends Control
## Tells what a win gave, and offers a card and healing.

signal closed

const Looks := preload("res://examples/card_battles/ui/looks.gd")
const Run := preload("res://examples/card_battles/rules/run.gd")

var _run: Run

@onready var _spoils: Label = %Spoils
@onready var _offers: HBoxContainer = %Offers
@onready var _heal: Button = %Heal
@onready var _skip: Button = %Skip


func _ready() -> void:
	_heal.text = "Heal %d HP for %d gold" % [Run.HEALING, Run.PRICE_OF_HEALING]
	_heal.pressed.connect(_on_heal_pressed)
	_skip.pressed.connect(_close)


func open(run: Run, prize: Dictionary) -> void:
	_run = run
	_spoils.text = "You won %d gold." % prize.gold
	for id: String in prize.relics:
		_spoils.text += "\nRelic: " + Looks.describe_relic(id, run.library.relics[id])
	_spoils.text += "\nChoose a card to go on."
	var buttons: Array[Button] = []
	for id: String in prize.cards:
		buttons.append(Looks.card_button(id, run.library.cards[id]))
		buttons[-1].pressed.connect(_on_card_pressed.bind(id))
	Looks.deal(_offers, buttons, INF)
	_heal.disabled = not run.can_buy_healing()
	show()
	buttons[0].grab_focus()


func _on_heal_pressed() -> void:
	_run.buy_healing()
	_heal.disabled = not _run.can_buy_healing()


func _on_card_pressed(id: String) -> void:
	_run.cards.append(id)
	_close()


func _close() -> void:
	hide()
	closed.emit()
