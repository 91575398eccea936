extends RefCounted
## Plays seeded fights, each from full health, and adds up how they went.

const Autoplayer := preload("res://examples/card_battles/balance/autoplayer.gd")
const Battle := preload("res://examples/card_battles/rules/battle.gd")
const Library := preload("res://examples/card_battles/rules/library.gd")
const Run := preload("res://examples/card_battles/rules/run.gd")

var floor_number: int = 1
## A fight that is still on after so many turns is a draw.
var turn_limit: int = 50
## What the player has beside the starting deck.
var cards: PackedStringArray = []
var relics: PackedStringArray = []
var _library: Library


func _init(library: Library) -> void:
	_library = library


## One result for each fight. The same seed gives the same results.
func play(enemy_ids: PackedStringArray, fights: int, first_seed: int) -> Array[Dictionary]:
	var results: Array[Dictionary] = []
	for fight: int in fights:
		var run: Run = Run.new(_library, (first_seed << 32) + fight)
		run.floor_number = floor_number
		run.cards.append_array(cards)
		run.relics.append_array(relics)
		results.append(_fight(Battle.new(run, enemy_ids)))
	return results


func summarize(results: Array[Dictionary]) -> Dictionary:
	var counts: Dictionary = {"wins": 0, "losses": 0, "draws": 0}
	var turns: PackedInt32Array = []
	var sums: Dictionary = {"turns": 0.0, "hp": 0.0}
	for result: Dictionary in results:
		counts[result.outcome] += 1
		turns.append(result.turns)
		sums.turns += result.turns
		sums.hp += result.hp if result.outcome == "wins" else 0
	turns.sort()
	var count: int = results.size()
	var figures: Dictionary = {
		"fights": count,
		"win_rate": float(counts.wins) / count,
		"mean_turns": sums.turns / count,
		"median_turns": (turns[(count - 1) >> 1] + turns[count >> 1]) / 2.0,
		"mean_hp_left": sums.hp / maxi(counts.wins, 1),
		"cards": _figures_of_cards(results),
	}
	return figures.merged(counts)


func _fight(battle: Battle) -> Dictionary:
	var tallies: Dictionary = {}
	while not battle.is_over() and battle.turn <= turn_limit:
		_play_turn(battle, tallies)
		battle.end_turn()
	var outcome: String = "wins" if battle.is_won() else "losses" if battle.is_over() else "draws"
	var turns: int = mini(battle.turn, turn_limit)
	return {"outcome": outcome, "turns": turns, "hp": battle.player.hp, "cards": tallies}


## A card's tally has the times drawn, the times played, the HP that it took, and its block.
func _play_turn(battle: Battle, tallies: Dictionary) -> void:
	for id: String in battle.deck.hand:
		tallies[id] = tallies.get(id, Vector4i.ZERO) + Vector4i(1, 0, 0, 0)
	var index: int = Autoplayer.choose_card(battle)
	while index >= 0:
		var card: Dictionary = battle.get_card(index)
		battle.pick(Autoplayer.choose_target(battle, card.damage * card.hits))
		tallies[card.id] += Vector4i(0, 1, battle.play(index), card.block)
		index = Autoplayer.choose_card(battle)


func _figures_of_cards(results: Array[Dictionary]) -> Dictionary:
	var figures: Dictionary = {}
	for id: String in _library.cards:
		var sum: Vector4 = Vector4.ZERO
		for result: Dictionary in results:
			sum += Vector4((result.cards as Dictionary).get(id, Vector4i.ZERO))
		if sum.x > 0.0:
			figures[id] = {
				"drawn": sum.x / results.size(),
				"played": sum.y / results.size(),
				"damage": sum.z / results.size(),
				"block": sum.w / results.size(),
			}
	return figures
