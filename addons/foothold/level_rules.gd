extends Node2D
## Ties a generated map in with the game around it: winning, falling, the camera and backgrounds.
##
## A baked level has a copy of this script, so it uses nothing but Godot's own classes.
## Paths start from this node's parent, and boxes are in that node's space.

## The level is won, and there is no scene of its own for the next one.
signal won

## How the game shows that the level is won.
enum WinRule { TOUCH, SCENE_CHANGE, RELOAD, SIGNAL }

## The seconds that a goal's own sound and animation get before the next level comes.
const CELEBRATION: float = 1.0
## A player who has gone so many tiles from a goal that waits for a button has passed it by.
const GOAL_REACH: float = 4.0
## A scene with one of these in its name is a menu, or a lost game, and not the next level.
const MENU_WORDS: Array[String] = ["menu", "title", "options"]
const LOSS_WORDS: Array[String] = ["over", "gameover", "death", "lose"]
const MOST_COPIES: int = 64

@export var player: NodePath
@export var camera: NodePath
@export var camera_needs_moving: bool
@export var bounds: Rect2
@export var tile_size: Vector2
@export var goal_box: Rect2
@export var win_rule: WinRule
@export var win_source: NodePath
@export var win_signal: StringName
## The scene that the game goes to from the hand-made level.
@export var win_scene: String
## The seconds after which a goal that acts by itself has failed to find its next level. 0 is never.
@export var win_timeout: float
## All of these must be gone before the level counts as won.
@export var collectibles: Array[NodePath]
## Properties in which the game keeps its next level, each as "path:property".
@export var next_level_properties: Array[NodePath]
@export_file("*.tscn") var next_level: String
## Whether the next level is this scene again, with another map.
@export var comes_back: bool
@export var restarts_on_fall: bool
## For each picture that is continued along the map: its box in the world, and its scroll scale.
@export var backgrounds: Dictionary

var _is_over: bool
var _has_come_to_the_goal: bool
var _is_at_the_goal: bool
var _seconds_since_the_goal: float
var _camera_offset: Vector2
var _prizes: Array[WeakRef]
## Each picture that moves up and down with the view: its nodes, its box, and their first heights.
var _pictures: Array[Array]


## Outlives the level, to see where the game goes from it.
class Relay:
	extends RefCounted

	var is_won: bool
	var counts_a_reload: bool
	## A game that has run out of its own levels goes from the goal to its title.
	var counts_a_menu: bool
	var own_scene: String
	var win_scene: String
	var next_level: String
	var comes_back: bool
	var _frame: int = Engine.get_process_frames()

	func watch(node: Node, itself: Relay) -> void:
		var tree: SceneTree = node.get_tree()
		if node != tree.current_scene:
			return
		tree.root.child_entered_tree.disconnect(watch.bind(itself))
		var path: String = node.scene_file_path
		var is_fresh: bool = Engine.get_process_frames() - _frame <= 3
		var has_gone_on: bool = (
			is_won and (counts_a_reload if path == own_scene else not _is_a_menu(path))
		)
		if not is_fresh or not (has_gone_on or path == next_level):
			return
		if comes_back:
			Engine.set_meta(&"level_was_won", true)
		var destination: String = own_scene if comes_back else next_level
		if path != destination and not destination.is_empty():
			tree.set_deferred(&"paused", false)
			tree.change_scene_to_file.call_deferred(destination)

	func _is_a_menu(path: String) -> bool:
		var words: PackedStringArray = path.get_file().get_basename().to_snake_case().split("_")
		var is_chosen: bool = MENU_WORDS.any(words.has) and not counts_a_menu
		return path != win_scene and (is_chosen or LOSS_WORDS.any(words.has))


func _enter_tree() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = 1000
	process_physics_priority = 1000
	# The game's own rule then leads to the right level, and reads that from its `_ready` on.
	for path: NodePath in next_level_properties:
		var node: Node = _find(NodePath(path.get_concatenated_names()))
		var property: StringName = path.get_concatenated_subnames()
		if node != null and node.get(property) is String and not next_level.is_empty():
			node.set(property, next_level)
		elif node != null and ResourceLoader.exists(next_level):
			node.set(property, load(next_level))


func _ready() -> void:
	for path: NodePath in collectibles:
		_prizes.append(weakref(_find(path)))
	var source: Node = _find(win_source)
	if win_rule == WinRule.SIGNAL and source != null and source.has_signal(win_signal):
		for described: Dictionary in source.get_signal_list():
			if described.name == win_signal:
				var count: int = (described.args as Array).size()
				source.connect(win_signal, _win.unbind(count) if count > 0 else _win)
	_begin.call_deferred()


func _exit_tree() -> void:
	if win_rule != WinRule.SCENE_CHANGE and win_rule != WinRule.RELOAD:
		return
	var scene: Node = self
	while scene.owner != null:
		scene = scene.owner
	var relay: Relay = Relay.new()
	relay.is_won = _has_come_to_the_goal and _has_all_prizes()
	relay.win_scene = win_scene
	relay.counts_a_reload = win_rule == WinRule.RELOAD
	relay.counts_a_menu = win_timeout > 0.0 and _is_at_the_goal
	relay.own_scene = scene.scene_file_path
	relay.next_level = next_level
	relay.comes_back = comes_back
	get_tree().root.child_entered_tree.connect(relay.watch.bind(relay))


func _physics_process(delta: float) -> void:
	var body: Node2D = _find(player) as Node2D
	if _is_over or get_tree().paused:
		return
	if _seconds_since_the_goal > 0.0:
		_seconds_since_the_goal += delta
		if _seconds_since_the_goal > win_timeout:
			_win()
	if body == null:
		return
	var place: Vector2 = to_local(body.global_position)
	_note_the_way_to_the_goal(place, delta)
	if win_rule == WinRule.TOUCH and goal_box.has_point(place) and _has_all_prizes():
		_win()
	elif restarts_on_fall and place.y > bounds.end.y + 3.0 * tile_size.y:
		_is_over = true
		get_tree().reload_current_scene.call_deferred()


func _process(_delta: float) -> void:
	_steer_the_camera()
	var to_world: Transform2D = get_canvas_transform().affine_inverse()
	var view: Rect2 = to_world * get_viewport_rect()
	for picture: Array in _pictures:
		var box: Rect2 = picture[1]
		var lift: float = minf(view.position.y - box.position.y, 0.0)
		if lift == 0.0:
			lift = maxf(view.end.y - box.end.y, 0.0)
		for item: Node in picture[0] as Array:
			if is_instance_valid(item):
				item.set_indexed(^"global_position:y", (picture[2] as float) + lift)


func _note_the_way_to_the_goal(place: Vector2, delta: float) -> void:
	if _seconds_since_the_goal > 0.0:
		return
	# The game's own goal may be a little larger, and may act before this node's tick.
	_is_at_the_goal = goal_box.grow(tile_size.x).has_point(place)
	if _is_at_the_goal:
		_has_come_to_the_goal = true
	elif not goal_box.grow(tile_size.x * GOAL_REACH).has_point(place):
		_has_come_to_the_goal = false
	if win_timeout > 0.0 and goal_box.has_point(place) and _has_all_prizes():
		_seconds_since_the_goal = delta


func _find(path: NodePath) -> Node:
	return null if path.is_empty() else get_parent().get_node_or_null(path)


## Runs after every `_ready`, in which the game may have set up its camera for the old level.
func _begin() -> void:
	if not is_inside_tree():
		return
	var eye: Camera2D = _find(camera) as Camera2D
	if eye != null:
		_camera_offset = eye.offset
		_steer_the_camera()
		eye.force_update_scroll()
		eye.reset_smoothing()
	for path: NodePath in backgrounds:
		var item: CanvasItem = _find(path) as CanvasItem
		if item != null:
			_continue(item, backgrounds[path][0] as Rect2, backgrounds[path][1] as float)


func _steer_the_camera() -> void:
	var eye: Camera2D = _find(camera) as Camera2D
	var body: Node2D = _find(player) as Node2D
	if eye == null:
		return
	var view: Vector2 = get_viewport_rect().size / eye.zoom
	if camera_needs_moving and body != null:
		var is_centred: bool = eye.anchor_mode == Camera2D.ANCHOR_MODE_DRAG_CENTER
		var to_corner: Vector2 = Vector2.ZERO if is_centred else view / 2.0
		eye.global_position = body.global_position - _camera_offset - to_corner
	# Godot adds the offset after the limits. The sky above a map may be seen.
	var box: Rect2 = (global_transform * bounds).grow_side(SIDE_TOP, view.y / 2.0)
	box.position -= _camera_offset
	var limits: Array[float] = [box.position.x, box.position.y, box.end.x, box.end.y]
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM] as Array[Side]:
		if eye.get_limit(side) != roundi(limits[side]):
			eye.set_limit(side, roundi(limits[side]))


## Puts copies of a picture side by side, as far as the view can go.
func _continue(item: CanvasItem, box: Rect2, scroll: float) -> void:
	var map: Rect2 = global_transform * bounds
	var view: Vector2 = (get_canvas_transform().affine_inverse() * get_viewport_rect()).size
	var first: int = floori((map.position.x * scroll - view.x - box.position.x) / box.size.x)
	var last: int = floori((map.end.x * scroll + view.x - box.position.x) / box.size.x)
	var parents_scale: float = item.get_global_transform().x.x / item.get_transform().x.x
	var step: float = box.size.x / parents_scale if scroll == 1.0 else box.size.x
	var items: Array[Node] = [item]
	if item is TileMapLayer:
		_keep_one_wallpaper(item as TileMapLayer)
	for number: int in range(first, mini(last + 1, first + MOST_COPIES)):
		if number != 0:
			var copy: Node = item.duplicate()
			copy.set_indexed(^"position:x", item.get_indexed(^"position:x") + step * number)
			item.add_sibling(copy)
			tree_exiting.connect(copy.queue_free)
			items.append(copy)
	var body: Node2D = _find(player) as Node2D
	var is_behind: bool = body != null and box.has_point(body.global_position)
	if scroll == 1.0 and is_behind and box.size.y >= 0.85 * view.y:
		_pictures.append([items, box, item.get_indexed(^"global_position:y")])


## A wallpaper may change from room to room, behind walls that a map does not have.
func _keep_one_wallpaper(layer: TileMapLayer) -> void:
	var cells: Array[Vector2i] = layer.get_used_cells()
	var rows_of_tiles: Dictionary = {}
	for cell: Vector2i in cells:
		var tile: Array = [layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell)]
		var rows: Dictionary = rows_of_tiles.get_or_add(tile, {})
		rows[cell.y] = true
	var size: Vector2i = layer.get_used_rect().size
	var is_from_top_to_bottom: Callable = func(rows: Dictionary) -> bool:
		return rows.size() == size.y
	if size.x < 4 * rows_of_tiles.size() or not rows_of_tiles.values().all(is_from_top_to_bottom):
		return
	var first: Vector2i = cells.min()
	for cell: Vector2i in cells:
		layer.set_cell(cell, layer.get_cell_source_id(first), layer.get_cell_atlas_coords(first))


func _has_all_prizes() -> bool:
	for prize: WeakRef in _prizes:
		var node: CanvasItem = prize.get_ref() as CanvasItem
		if node != null and node.visible and not node.is_queued_for_deletion():
			return false
	return true


func _win() -> void:
	if _is_over:
		return
	_is_over = true
	await get_tree().create_timer(CELEBRATION).timeout
	if is_inside_tree():
		get_tree().paused = false
		if comes_back:
			won.emit()
		elif not next_level.is_empty():
			get_tree().change_scene_to_file(next_level)
