extends RefCounted
## What lasts from fight to fight, and the rewards of a win.

const Deck := preload("res://examples/card_battles/rules/deck.gd")
const Fighter := preload("res://examples/card_battles/rules/fighter.gd")
const Library := preload("res://examples/card_battles/rules/library.gd")
const CARDS_OFFERED: int = 3
const HEALING: int = 20
const PRICE_OF_HEALING: int = 15

var library: Library
var dice: RandomNumberGenerator = RandomNumberGenerator.new()
var player: Fighter
var cards: PackedStringArray
var relics: PackedStringArray = []
var gold: int = 0
var floor_number: int = 1


func _init(data: Library, run_seed: int) -> void:
	library = data
	dice.seed = run_seed
	player = Fighter.new(data.player.hp)
	cards = (data.player.deck as PackedStringArray).duplicate()


## What the relics add to "damage", "block", "energy" or "healing".
func bonus(field: String) -> int:
	var sum: int = 0
	for id: String in relics:
		sum += library.relics[id][field]
	return sum


## Pays for a won fight. It gives the `gold`, the `relics`, the `cards` to choose from,
## and whether it `ends_floor`.
func reward(beaten: PackedStringArray) -> Dictionary:
	var prize: Dictionary = {"gold": 0, "relics": [], "ends_floor": false}
	for id: String in beaten:
		var enemy: Dictionary = library.enemies[id]
		prize.gold += enemy.gold
		prize.ends_floor = prize.ends_floor or enemy.rank == "boss"
		if enemy.rank == "elite":
			var found: PackedStringArray = _some(library.relics, relics, 1)
			relics.append_array(found)
			prize.relics += Array(found)
	prize.cards = _some(library.cards, library.player.deck, CARDS_OFFERED)
	gold += prize.gold
	floor_number += int(prize.ends_floor)
	player.heal(bonus("healing"))
	return prize


func can_buy_healing() -> bool:
	return gold >= PRICE_OF_HEALING and player.hp < player.max_hp


func buy_healing() -> void:
	if can_buy_healing():
		gold -= PRICE_OF_HEALING
		player.heal(HEALING)


## Ids that are not among `common`, unless there are no others.
func _some(entries: Dictionary, common: PackedStringArray, count: int) -> PackedStringArray:
	var fresh: Array = entries.keys().filter(func(id: String) -> bool: return id not in common)
	return Deck.shuffled(entries.keys() if fresh.is_empty() else fresh, dice).slice(0, count)
