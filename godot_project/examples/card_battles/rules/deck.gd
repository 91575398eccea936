extends RefCounted
## The cards of one fight, by their ids.

var draw_pile: PackedStringArray
var hand: PackedStringArray = []
var discard_pile: PackedStringArray = []
var _dice: RandomNumberGenerator


func _init(cards: PackedStringArray, dice: RandomNumberGenerator) -> void:
	_dice = dice
	draw_pile = shuffled(cards, dice)


## Godot's own shuffle can't be given a generator.
static func shuffled(ids: PackedStringArray, dice: RandomNumberGenerator) -> PackedStringArray:
	var result: PackedStringArray = []
	for id: String in ids:
		result.insert(dice.randi_range(0, result.size()), id)
	return result


func draw(count: int) -> void:
	for _card: int in count:
		if draw_pile.is_empty():
			draw_pile = shuffled(discard_pile, _dice)
			discard_pile = []
		if not draw_pile.is_empty():
			hand.append(draw_pile[0])
			draw_pile.remove_at(0)


func discard(index: int) -> void:
	discard_pile.append(hand[index])
	hand.remove_at(index)


func discard_hand() -> void:
	discard_pile.append_array(hand)
	hand = []
