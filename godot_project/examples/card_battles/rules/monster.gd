extends "res://examples/card_battles/rules/fighter.gd"
## An enemy of `enemies.json`, scaled for a floor.

const Fighter := preload("res://examples/card_battles/rules/fighter.gd")
const GROWTH_A_FLOOR: float = 0.6

var id: String
var _intents: Array[Dictionary] = []
var _turns: int = 0


func _init(enemy_id: String, enemy: Dictionary, floor_number: int) -> void:
	var factor: float = 1.0 + (floor_number - 1) * GROWTH_A_FLOOR
	super(roundi(enemy.hp * factor))
	id = enemy_id
	for intent: Dictionary in enemy.intents:
		_intents.append({"kind": intent.kind, "amount": roundi(intent.amount * factor)})


## What it will do next: `kind` is "attack" or "defend", with an `amount`.
func get_intent() -> Dictionary:
	return _intents[_turns % _intents.size()]


func take_turn(player: Fighter) -> void:
	var intent: Dictionary = get_intent()
	_turns += 1
	block = intent.amount if intent.kind == "defend" else 0
	if intent.kind == "attack":
		player.take_hit(intent.amount)
