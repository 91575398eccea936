extends RefCounted
## The game's enemies, cards, relics and player, checked as they are read.

const JsonFile := preload("res://examples/card_battles/rules/json_file.gd")
const FOLDER: String = "res://examples/card_battles/data"
const ART: Array[String] = ["bat", "spider", "wolf", "ghost", "shambler", "hopper", "ogre"]
const MOST_CARDS: int = 10

## Like the next two, it has a Dictionary of fields for each id.
var enemies: Dictionary = {}
var cards: Dictionary = {}
var relics: Dictionary = {}
var player: Dictionary = {}
## Each names a file and a key. Nothing else is to be trusted unless it is empty.
var errors: PackedStringArray = []
var _folder: String


func _init(folder: String = FOLDER) -> void:
	_folder = folder
	enemies = _read_entries("enemies.json", _read_enemy)
	cards = _read_entries("cards.json", _read_card)
	relics = _read_entries("relics.json", _read_relic)
	if errors.is_empty():
		_check_ranks()
		_read_player(JsonFile.new(folder.path_join("player.json")))


## Tells whether all are among "enemies", "cards" or "relics". If not, `errors` says so.
func knows(kind: String, ids: PackedStringArray) -> bool:
	var known: Dictionary = get(kind)
	for id: String in ids:
		if id not in known:
			var path: String = _folder.path_join(kind + ".json")
			errors.append('%s has no "%s": use one of %s' % [path, id, ", ".join(known.keys())])
			return false
	return true


func _read_entries(file_name: String, read_entry: Callable) -> Dictionary:
	var file: JsonFile = JsonFile.new(_folder.path_join(file_name))
	var entries: Dictionary = {}
	for id: String in file.content:
		entries[id] = read_entry.call(file, id)
	errors.append_array(file.errors)
	return entries


func _read_enemy(file: JsonFile, id: String) -> Dictionary:
	var art: String = id if id in ART else ART[0]
	var defaults: Dictionary = {
		"hp": null, "intents": null, "gold": 10, "weight": 1, "rank": "common", "art": art
	}
	var enemy: Dictionary = file.fields(id, file.content[id], defaults)
	for field: String in ["hp", "gold", "weight"]:
		enemy[field] = file.whole(id + "." + field, enemy[field], int(field == "hp"))
	enemy.rank = file.choice(id + ".rank", enemy.rank, ["common", "elite", "boss"])
	enemy.art = file.choice(id + ".art", enemy.art, ART)
	enemy.intents = _read_intents(file, id + ".intents", enemy.intents)
	return enemy


func _check_ranks() -> void:
	var ranks: Array = enemies.values().map(func(enemy: Dictionary) -> String: return enemy.rank)
	for rank: String in ["common", "boss"]:
		if rank not in ranks:
			var fault: Array = [_folder.path_join("enemies.json"), rank, rank]
			errors.append('%s has no %s enemy: give one the rank "%s"' % fault)


func _read_intents(file: JsonFile, key: String, listed: Variant) -> Array[Dictionary]:
	var intents: Array[Dictionary] = []
	if listed is not Array or (listed as Array).is_empty():
		file.refuse(key, 'has no intent: list some, such as ["A5", "D4"]')
		return intents
	var pattern: RegEx = RegEx.create_from_string("^([AD])([0-9]{1,4})$")
	for text: Variant in listed:
		var found: RegExMatch = pattern.search(str(text))
		if found == null:
			file.refuse(key, "has %s: use A or D and a whole number" % JSON.stringify(text))
		else:
			var kind: String = "attack" if found.get_string(1) == "A" else "defend"
			intents.append({"kind": kind, "amount": found.get_string(2).to_int()})
	return intents


func _read_card(file: JsonFile, id: String) -> Dictionary:
	var defaults: Dictionary = {"cost": null, "damage": 0, "block": 0, "hits": 1, "hits_all": false}
	var card: Dictionary = file.fields(id, file.content[id], defaults)
	for field: String in ["cost", "damage", "block", "hits"]:
		card[field] = file.whole(id + "." + field, card[field], int(field == "hits"))
	card.hits_all = file.choice(id + ".hits_all", card.hits_all, [false, true])
	return card


func _read_relic(file: JsonFile, id: String) -> Dictionary:
	var defaults: Dictionary = {"damage": 0, "block": 0, "energy": 0, "healing": 0}
	var relic: Dictionary = file.fields(id, file.content[id], defaults)
	for field: String in defaults:
		relic[field] = file.whole(id + "." + field, relic[field], 0)
	return relic


func _read_player(file: JsonFile) -> void:
	if file.errors.is_empty():
		var needed: Dictionary = {"hp": null, "energy": null, "hand": null, "deck": null}
		player = file.fields("", file.content, needed)
		player.hp = file.whole("hp", player.hp, 1)
		player.energy = file.whole("energy", player.energy, 1)
		player.hand = file.whole("hand", player.hand, 1, MOST_CARDS)
		player.deck = _read_deck(file, player.deck)
	errors.append_array(file.errors)


func _read_deck(file: JsonFile, counts: Variant) -> PackedStringArray:
	var deck: PackedStringArray = []
	if counts is not Dictionary or (counts as Dictionary).is_empty():
		file.refuse("deck", 'has no card: count some, such as {"strike": 5}')
		return deck
	for id: String in counts:
		file.choice("deck", id, cards.keys())
		for _copy: int in file.whole("deck." + id, counts[id], 1, 99):
			deck.append(id)
	return deck
