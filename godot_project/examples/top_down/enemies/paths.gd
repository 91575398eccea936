extends RefCounted
## The ways through one room for an enemy's body, on a grid of half tiles.

const WALLS: int = 1
const STEP: float = 8.0
const BODY: Vector2 = Vector2(12, 12)

var _grid: AStarGrid2D = AStarGrid2D.new()
var _world: World2D


func _init(world: World2D, room: Rect2) -> void:
	_world = world
	_grid.region = _points_in(room)
	_grid.cell_size = Vector2(STEP, STEP)
	_grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_grid.update()
	survey(room)


## Finds out where in a part of the room the body fits. Call it again where an obstacle broke.
func survey(part: Rect2) -> void:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = BODY
	var query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
	query.shape = box
	query.collision_mask = WALLS
	var space: PhysicsDirectSpaceState2D = _world.direct_space_state
	var points: Rect2i = _points_in(part.grow(BODY.x)).intersection(_grid.region)
	for x: int in range(points.position.x, points.end.x):
		for y: int in range(points.position.y, points.end.y):
			query.transform = Transform2D(0.0, Vector2(x, y) * STEP)
			_grid.set_point_solid(Vector2i(x, y), not space.intersect_shape(query, 1).is_empty())


## It ends as near to `to` as the body gets.
func find(from: Vector2, to: Vector2) -> PackedVector2Array:
	return _grid.get_point_path(_free_point_near(from), _free_point_near(to), true)


func _points_in(area: Rect2) -> Rect2i:
	var first: Vector2i = Vector2i((area.position / STEP).floor()) + Vector2i.ONE
	return Rect2i(first, Vector2i((area.end / STEP).ceil()) - first)


func _free_point_near(place: Vector2) -> Vector2i:
	var region: Rect2i = _grid.region
	var middle: Vector2i = Vector2i((place / STEP).round())
	middle = middle.clamp(region.position, region.end - Vector2i.ONE)
	var best: Vector2i = middle
	var least: float = INF
	for index: int in 9:
		var point: Vector2i = middle + Vector2i(index % 3 - 1, floori(index / 3.0) - 1)
		var distance: float = place.distance_to(Vector2(point) * STEP)
		if distance < least and region.has_point(point) and not _grid.is_point_solid(point):
			best = point
			least = distance
	return best
