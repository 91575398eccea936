extends "res://suite.gd"
## The rules, the data and the simulator of the card example.

const Autoplayer = preload("res://examples/card_battles/balance/autoplayer.gd")
const Battle = preload("res://examples/card_battles/rules/battle.gd")
const Library = preload("res://examples/card_battles/rules/library.gd")
const Run = preload("res://examples/card_battles/rules/run.gd")
const Simulation = preload("res://examples/card_battles/balance/simulation.gd")


func test_the_player_begins_with_80_hp_3_energy_and_5_of_10_cards():
	var battle = _battle(["bat"])
	same([battle.player.hp, battle.energy, battle.deck.hand.size()], [80, 3, 5], "the start")
	var all = battle.deck.hand + battle.deck.draw_pile
	same(["strike", "defend", "bash"].map(func(id): return all.count(id)), [5, 4, 1], "the deck")
	same(all.size(), 10, "the number of cards")


func test_the_starting_cards_cost_and_do_what_they_say():
	for case in [["strike", 2, 39, 0], ["defend", 2, 45, 5], ["bash", 1, 35, 0]]:
		var battle = _battle(["wolf"], [case[0]])
		battle.play(0)
		same([case[0], battle.energy, battle.monsters[0].hp, battle.player.block], case)
		same([Array(battle.deck.hand), Array(battle.deck.discard_pile)], [[], [case[0]]], "piles")


func test_a_card_needs_its_energy():
	var battle = _battle(["wolf"], ["bash", "bash"])
	battle.play(0)
	same([battle.play(0), battle.play(7), battle.play(-1)], [0, 0, 0], "the damage")
	same([battle.energy, battle.deck.hand.size()], [1, 1], "the energy and the hand")
	battle.end_turn()
	same(battle.energy, 3, "the next turn's energy")


func test_the_hand_is_discarded_and_the_discards_are_shuffled_in():
	var battle = _battle(["bat"])
	var first = battle.deck.hand.duplicate()
	var second = battle.deck.draw_pile.duplicate()
	battle.end_turn()
	same([battle.deck.discard_pile, battle.deck.hand], [first, second], "the second turn")
	battle.end_turn()
	var again = battle.deck.hand + battle.deck.draw_pile
	same([sorted(again), battle.deck.discard_pile.size()], [sorted(first + second), 0], "the third")
	check(again != first + second, "they are shuffled")
	battle.deck.draw_pile = ["jab", "crush"]
	battle.end_turn()
	same([Array(battle.deck.hand.slice(0, 2)), battle.deck.hand.size()], [["jab", "crush"], 5])


func test_block_absorbs_damage_first():
	var battle = _battle(["wolf"], ["defend"])
	battle.play(0)
	battle.player.take_hit(10)
	same([battle.player.hp, battle.player.block], [75, 0], "HP and block")


func test_block_lapses_at_the_start_of_its_owners_turn():
	var battle = _battle(["bat"], ["defend", "defend"])
	battle.play(0)
	battle.play(0)
	battle.end_turn()
	same([battle.player.hp, battle.player.block], [80, 0], "the player after 5 on 10 block")
	battle.end_turn()
	same(battle.monsters[0].block, 4, "the bat's block in the player's turn")
	battle.monsters[0].take_hit(3)
	same([battle.monsters[0].hp, battle.monsters[0].block], [16, 1], "the bat after a hit")
	battle.end_turn()
	same(battle.monsters[0].block, 0, "the bat's block after its turn")


func test_each_monster_cycles_through_its_own_intents():
	var wanted = {
		bat = "16 A5 D4 A7 A5 D4",
		spider = "22 A8 A4 A8 A4 A8",
		wolf = "45 A10 A6 D8 A10 A6",
		ghost = "70 A14 A8 D10 A14 A8",
		boss = "120 A18 D12 A10 A22 A18",
	}
	for id in wanted:
		same(_story_of(_battle([id, "bat"]), 5), wanted[id], id)


func test_monsters_scale_with_the_floor():
	same(_story_of(_battle(["wolf"], null, 2), 3), "72 A16 A10 D13", "floor 2")
	same(_story_of(_battle(["wolf"], null, 6), 3), "180 A40 A24 D32", "floor 6")


func test_the_next_living_monster_is_picked_and_the_fight_is_won_when_all_are_dead():
	var battle = _battle(["bat", "bat", "bat", "bat", "bat"], ["jab", "jab", "jab", "jab"])
	same(battle.monsters.size(), 4, "the number of monsters")
	var targets = []
	battle.pick(2)
	for _kill in 4:
		check(not battle.is_won(), "it is still on")
		targets.append(battle.target)
		battle.monsters[battle.target].hp = 1
		battle.play(0)
		battle.pick(2)
	same(targets, [2, 3, 0, 1], "the targets")
	battle.end_turn()
	check(battle.is_won() and battle.player.hp == 80, "it is won, and the dead do not strike")


func test_a_win_gives_gold_and_cards_an_elite_a_relic_and_the_boss_a_floor():
	var run = Run.new(Library.new(), 1)
	var prize = run.reward(["bat", "wolf"])
	same([run.gold, prize.cards.size(), run.relics.size(), run.floor_number], [28, 3, 0, 1])
	for _elite in 4:
		run.reward(["ghost"])
	same(sorted(run.relics), sorted(run.library.relics.keys()), "the relics of four elites")
	run.player.hp = 10
	check(run.reward(["boss"]).ends_floor, "the boss ends the floor")
	run.buy_healing()
	same([run.floor_number, run.player.hp, run.gold], [2, 38, 253], "floor, HP and gold")
	var battle = Battle.new(run, ["wolf", "bat"])
	battle.deck.hand = ["sweep"]
	same([battle.energy, battle.player.block, battle.play(0)], [4, 3, 20], "with the relics")


func test_bad_data_names_the_file_and_the_key():
	for fault in [
		["enemies", '["A8", "A4"]', "[]", "spider.intents has no intent"],
		["enemies", '"D8"', '"X8"', 'wolf.intents has "X8"'],
		["enemies", '"hp": 16', '"hp": -3', "bat.hp is -3"],
		["enemies", '"hp": 16', '"hp": "16"', 'bat.hp is "16"'],
		["enemies", '"hp": 16,', "", "bat.hp is missing"],
		["enemies", '"ogre"', '"troll"', 'boss.art has the unknown "troll"'],
		["enemies", '"rank": "boss",', "", "has no boss"],
		["cards", '"damage": 6', '"damage": 6.5', "strike.damage is 6.5"],
		["cards", '"block": 5', '"blok": 5', 'defend.blok has the unknown "blok"'],
		["cards", '"hits_all": true', '"hits_all": 1', "sweep.hits_all has the unknown 1"],
		["cards", '"bash": ', '"bash" ', "line 4"],
		["relics", '{"energy": 1}', "1", "ember is 1"],
		["player", '"bash"', '"bosh"', 'deck has the unknown "bosh"'],
	]:
		var errors = _library_with(fault[0], fault[1], fault[2]).errors
		same(errors.size(), 1, "the number of errors for " + fault[3])
		says(errors, fault[0] + ".json")
		says(errors, fault[3])
	same(_library_with("cards", "\n", "\r\n").cards, Library.new().cards, "the cards with CRLF")
	var library = Library.new()
	check(not library.knows("enemies", ["wolf", "dragon"]), "it knows no dragon")
	says(library.errors, 'enemies.json has no "dragon"')


func test_the_autoplayer_prefers_attacks_by_damage_per_energy_and_then_skills():
	var battle = _battle(["boss"], ["defend", "bash", "brace", "strike", "jab"])
	battle.energy = 4
	while Autoplayer.choose_card(battle) >= 0:
		battle.play(Autoplayer.choose_card(battle))
	same(Array(battle.deck.discard_pile), ["jab", "strike", "bash", "brace"], "what it played")


func test_the_autoplayer_targets_the_weakest_that_it_can_kill():
	var battle = _battle(["bat", "bat", "bat", "bat"])
	for index in 4:
		battle.monsters[index].hp = [0, 2, 7, 4][index]
		battle.monsters[index].block = [0, 20, 0, 5][index]
	same([6, 7, 10].map(func(damage): return Autoplayer.choose_target(battle, damage)), [2, 2, 3])


func test_the_same_seed_gives_the_same_report():
	var simulation = Simulation.new(Library.new())
	var reports = [5, 5, 6].map(
		func(first): return simulation.summarize(simulation.play(["wolf", "bat"], 100, first))
	)
	same(reports[0], reports[1], "the second report")
	check(reports[0] != reports[2], "another seed gives another")
	near(reports[0].cards.strike.damage + reports[0].cards.bash.damage, 45 + 16, 0.001, "damage")


func test_a_report_has_the_figures_of_a_fight_with_no_luck():
	var library = Library.new()
	library.player.deck = PackedStringArray(["strike", "strike", "strike", "strike"])
	var simulation = Simulation.new(library)
	var report = simulation.summarize(simulation.play(["wolf"], 3, 0))
	var figures = [report.win_rate, report.mean_turns, report.median_turns, report.mean_hp_left]
	same(figures, [1.0, 3.0, 3.0, 64.0], "the figures")
	same(report.cards, {"strike": {"drawn": 12.0, "played": 8.0, "damage": 45.0, "block": 0.0}})
	same(simulation.summarize(simulation.play(["boss", "boss"], 3, 0)).losses, 3, "the losses")
	simulation.turn_limit = 2
	report = simulation.summarize(simulation.play(["wolf"], 3, 0))
	same([report.draws, report.win_rate, report.mean_turns], [3, 0.0, 2.0], "at the limit")


func _battle(ids, hand = null, floor_number = 1):
	var run = Run.new(Library.new(), 1)
	run.floor_number = floor_number
	var battle = Battle.new(run, ids)
	if hand != null:
		battle.deck.hand = hand
	return battle


## The first monster's HP and intents.
func _story_of(battle, turns):
	var story = str(battle.monsters[0].hp)
	for _turn in turns:
		var intent = battle.monsters[0].get_intent()
		story += " %s%d" % [intent.kind[0].to_upper(), intent.amount]
		battle.player.hp = 999
		battle.end_turn()
	return story


func _library_with(changed, old, new):
	var folder = scratch_file("data")
	DirAccess.make_dir_recursive_absolute(folder)
	for name in DirAccess.get_files_at(Library.FOLDER):
		var text = FileAccess.get_file_as_string(Library.FOLDER.path_join(name))
		text = text.replace(old, new) if name == changed + ".json" else text
		FileAccess.open(folder.path_join(name), FileAccess.WRITE).store_string(text)
	return Library.new(folder)
