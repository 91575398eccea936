extends RefCounted
## One fight. It knows no nodes, so the game and the balance simulator both play this.

const Deck := preload("res://examples/card_battles/rules/deck.gd")
const Fighter := preload("res://examples/card_battles/rules/fighter.gd")
const Monster := preload("res://examples/card_battles/rules/monster.gd")
const Run := preload("res://examples/card_battles/rules/run.gd")
const MOST_MONSTERS: int = 4

var run: Run
var player: Fighter
var deck: Deck
## From left to right. The dead stay in their places.
var monsters: Array[Monster] = []
var target: int = 0
var energy: int = 0
var turn: int = 0


func _init(of_run: Run, enemy_ids: PackedStringArray) -> void:
	run = of_run
	player = run.player
	deck = Deck.new(run.cards, run.dice)
	for id: String in enemy_ids.slice(0, MOST_MONSTERS):
		monsters.append(Monster.new(id, run.library.enemies[id], run.floor_number))
	_begin_turn()


func is_won() -> bool:
	return not monsters.any(func(monster: Monster) -> bool: return monster.is_alive())


func is_over() -> bool:
	return is_won() or not player.is_alive()


## The fields of a card in the hand, with what the relics add.
func get_card(index: int) -> Dictionary:
	var card: Dictionary = (run.library.cards[deck.hand[index]] as Dictionary).duplicate()
	card.id = deck.hand[index]
	card.damage += run.bonus("damage") if card.damage > 0 else 0
	return card


func can_play(index: int) -> bool:
	var is_held: bool = index >= 0 and index < deck.hand.size()
	return is_held and not is_over() and run.library.cards[deck.hand[index]].cost <= energy


func pick(index: int) -> void:
	if index >= 0 and index < monsters.size() and monsters[index].is_alive():
		target = index


## Picks the next living monster to the right, or with -1 to the left.
func pick_next(step: int = 1) -> void:
	for distance: int in range(1, monsters.size()):
		var index: int = posmod(target + step * distance, monsters.size())
		if monsters[index].is_alive():
			target = index
			return


## Gives the HP that the monsters lost. A card that can't be played does nothing.
func play(index: int) -> int:
	if not can_play(index):
		return 0
	var card: Dictionary = get_card(index)
	var lost: int = 0
	deck.discard(index)
	energy -= card.cost
	player.block += card.block
	for monster: Monster in monsters:
		if card.hits_all or monster == monsters[target]:
			lost += monster.take_hit(card.damage * card.hits)
	if not monsters[target].is_alive():
		pick_next()
	return lost


func end_turn() -> void:
	if is_over():
		return
	deck.discard_hand()
	for monster: Monster in monsters:
		if monster.is_alive() and player.is_alive():
			monster.take_turn(player)
	if player.is_alive():
		_begin_turn()


func _begin_turn() -> void:
	turn += 1
	player.block = run.bonus("block")
	energy = run.library.player.energy + run.bonus("energy")
	deck.draw(run.library.player.hand)
