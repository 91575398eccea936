extends SceneTree
## Behind `cargo xtask balance`, which passes its options as JSON and shows the lines after SAY.

const Arena := preload("res://examples/card_battles/world/arena.gd")
const Battle := preload("res://examples/card_battles/rules/battle.gd")
const Library := preload("res://examples/card_battles/rules/library.gd")
const Simulation := preload("res://examples/card_battles/balance/simulation.gd")
const Stage := preload("res://examples/card_battles/world/stage.gd")
const ROW: String = "SAY %-36s %9s %6s %11s %13s %8s"
const CARD_ROW: String = "SAY %-20s %8s %8s %8s %8s"


func _initialize() -> void:
	await process_frame
	var options: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])
	var library: Library = Library.new(options.data if options.data else Library.FOLDER)
	var encounters: Array[Dictionary] = _encounters(library, options)
	for error: String in library.errors:
		print("FAIL ", error)
	if not encounters.is_empty():
		_report(library, options, encounters)
	print("DONE")
	quit()


func _encounters(library: Library, options: Dictionary) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var wanted: Dictionary = {
		"enemies": options.monsters, "cards": options.cards, "relics": options.relics
	}
	for kind: String in wanted:
		if not library.errors.is_empty() or not library.knows(kind, wanted[kind]):
			return found
	if (options.monsters as Array).size() > Battle.MOST_MONSTERS:
		print("FAIL --monsters has too many for a fight: name up to %d" % Battle.MOST_MONSTERS)
	elif options.map == null:
		found.append({"monsters": options.monsters})
	else:
		var stage: Stage = Stage.new()
		root.add_child(stage)
		stage.build(library, options.map, options.floor)
		for arena: Arena in stage.arenas:
			var column: int = floori(arena.points[0].global_position.x / Arena.TILE)
			found.append({"column": column, "monsters": arena.get_enemy_ids()})
		stage.free()
	return found


func _report(library: Library, options: Dictionary, encounters: Array[Dictionary]) -> void:
	var simulation: Simulation = Simulation.new(library)
	simulation.floor_number = options.floor
	simulation.turn_limit = options.turn_limit
	simulation.cards = options.cards
	simulation.relics = options.relics
	var all: Array[Dictionary] = []
	for encounter: Dictionary in encounters:
		var results: Array[Dictionary] = simulation.play(
			encounter.monsters, options.fights, options.seed
		)
		encounter.merge(simulation.summarize(results))
		all.append_array(results)
	var report: Dictionary = simulation.summarize(all)
	report.encounters = encounters
	if options.json:
		print("SAY ", JSON.stringify(report, "  ", false).replace("\n", "\nSAY "))
	else:
		_print_table(report)


func _print_table(report: Dictionary) -> void:
	print(ROW % ["Monsters", "Win rate", "Draws", "Mean turns", "Median turns", "HP left"])
	for encounter: Dictionary in report.encounters:
		var place: String = "at %d: " % encounter.column if "column" in encounter else ""
		var row: Array = [place + ", ".join(encounter.monsters)]
		row += ["%.1f%%" % (100.0 * encounter.win_rate), encounter.draws]
		for key: String in ["mean_turns", "median_turns", "mean_hp_left"]:
			row.append("%.1f" % encounter[key])
		print(ROW % row)
	print("SAY ")
	print(CARD_ROW % ["Card, in each fight", "Drawn", "Played", "Damage", "Block"])
	for id: String in report.cards:
		var row: Array = [id]
		for figure: float in (report.cards[id] as Dictionary).values():
			row.append("%.1f" % figure)
		print(CARD_ROW % row)
