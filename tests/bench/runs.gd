extends SceneTree
## Times a streamer's worst frame in each segment against the engine's floor for that segment.

const SEGMENTS = 50
const TILES_A_FRAME = 20.0 / 60.0
## The time that a real game's frame would leave the worker thread, at the least.
const PAUSE_USEC = 1000
## A frame also holds the enemies' own play. A range below 0 wakes none, which leaves the streaming.
const CASES = {
	"terrain alone": {spawn_entities = false},
	"everything, with enemies at rest": {awake_tiles = -1000},
	"everything, with enemies on patrol": {},
}


func _initialize():
	await process_frame
	for title in CASES:
		await _measure(title)
	print("DONE")
	quit()


func _measure(title):
	var streamer = FootholdStreamer.new()
	streamer.seed = 1
	for setting in CASES[title]:
		streamer.set(setting, CASES[title][setting])
	root.add_child(streamer)
	var shifted = [0.0]
	streamer.origin_shifted.connect(func(offset): shifted[0] += offset.x)
	var worst = []
	var floors = []
	var tiles = 0.0
	# The first segments bring the window to its full size.
	for index in SEGMENTS + 4:
		var longest = 0.0
		while tiles < 60 * (index + 1):
			OS.delay_usec(PAUSE_USEC)
			# A whole frame holds the physics, the deferred updates and the freeing.
			var began = Time.get_ticks_usec()
			streamer.tick(Vector2(tiles * 16 + shifted[0], 0))
			await process_frame
			longest = maxf(longest, (Time.get_ticks_usec() - began) / 1000.0)
			tiles += TILES_A_FRAME
		worst.append(longest)
		floors.append(await _floor_of(streamer.get_segment_node(index)))
	var medians = [worst, floors].map(_median)
	var row = "SAY Streaming %s: worst frame %.2f ms, floor %.2f ms, ratio %.2f"
	print(row % [title, medians[0], medians[1], medians[0] / medians[1]])
	streamer.free()


func _floor_of(segment):
	var total = 0.0
	for layer in segment.find_children("*", "TileMapLayer", true, false):
		var copy = TileMapLayer.new()
		copy.tile_set = layer.tile_set
		copy.position.y = 10000
		root.add_child(copy)
		total += FootholdEngineTests.time_set_cells(layer, copy)
		copy.free()
	await process_frame
	await process_frame
	return total


func _median(values):
	var measured = values.slice(-SEGMENTS)
	measured.sort()
	return measured[measured.size() >> 1]
