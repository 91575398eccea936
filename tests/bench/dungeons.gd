extends SceneTree
## Times generating and proving dungeons of 20 and of 200 rooms, in turns.

const SEEDS = 100
const ROW = "SAY %-24s %9s %10s %6s %12s"


func _initialize():
	await process_frame
	print("SAY Dungeons, medians in ms")
	print(ROW % ["", "20 rooms", "200 rooms", "ratio", "slowest 200"])
	var dungeon = FootholdDungeon.new()
	for preset in ["floaty", "snappy", "classic", "floaty_double"]:
		dungeon.jump_profile = JumpProfile.preset(preset)
		_measure(dungeon, "side, " + preset)
	dungeon.view = "top_down"
	_measure(dungeon, "top_down")
	dungeon.free()
	print("DONE")
	quit()


func _measure(dungeon, title):
	var times = {20: [], 200: []}
	for map_seed in SEEDS:
		dungeon.seed = map_seed
		for rooms in times:
			dungeon.room_count = rooms
			var began = Time.get_ticks_usec()
			dungeon.generate()
			times[rooms].append((Time.get_ticks_usec() - began) / 1000.0)
	for rooms in times:
		times[rooms].sort()
	var small = times[20][SEEDS >> 1]
	var large = times[200][SEEDS >> 1]
	var figures = [small, large, large / small, times[200][-1]]
	print(ROW % ([title] + figures.map(func(figure): return "%.1f" % figure)))
