extends RefCounted
## The simulator's player.

const Battle := preload("res://examples/card_battles/rules/battle.gd")
const Monster := preload("res://examples/card_battles/rules/monster.gd")


## The index of the card to play next, or -1: attacks by damage per energy, and then skills.
static func choose_card(battle: Battle) -> int:
	var best: int = -1
	var best_worth: Vector2 = -Vector2.ONE
	for index: int in battle.deck.hand.size():
		if battle.can_play(index):
			var card: Dictionary = battle.get_card(index)
			# A free card goes before any other of its kind.
			var cost: float = maxf(card.cost, 0.0001)
			var worth: Vector2 = Vector2(card.damage * card.hits, card.block) / cost
			if worth > best_worth:
				best = index
				best_worth = worth
	return best


## The weakest monster that `damage` kills, or else the one with the least HP plus block.
static func choose_target(battle: Battle, damage: int) -> int:
	var best: int = -1
	var best_rank: Vector2i = Vector2i.MAX
	for index: int in battle.monsters.size():
		var monster: Monster = battle.monsters[index]
		var needed: int = monster.hp + monster.block
		var rank: Vector2i = Vector2i(0, monster.hp) if needed <= damage else Vector2i(1, needed)
		if monster.is_alive() and rank < best_rank:
			best = index
			best_rank = rank
	return best
