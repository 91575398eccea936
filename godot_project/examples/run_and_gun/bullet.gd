extends Area2D
## Flies straight until it meets an enemy or a wall.

signal hit(enemy: FootholdEnemy)

const SPEED: float = 340.0
const SECONDS_TO_LIVE: float = 0.8
const SIZE: Vector2 = Vector2(6, 2)

var direction: float = 1.0
var _age: float = 0.0


func _ready() -> void:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = SIZE
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = box
	add_child(shape)
	collision_layer = 0
	collision_mask = 0xffff
	# The streamer moves this group when it shifts the origin.
	add_to_group("foothold_shifted")
	body_entered.connect(_on_body_entered)


func _physics_process(delta: float) -> void:
	position.x += direction * SPEED * delta
	_age += delta
	if _age > SECONDS_TO_LIVE:
		queue_free()


func _draw() -> void:
	draw_rect(Rect2(-SIZE / 2.0, SIZE).grow(1.0), Color(0.4, 0.15, 0.1))
	draw_rect(Rect2(-SIZE / 2.0, SIZE), Color(1.0, 0.9, 0.45))


func _on_body_entered(body: Node2D) -> void:
	if body is FootholdPlayer or is_queued_for_deletion():
		return
	queue_free()
	var enemy: FootholdEnemy = body as FootholdEnemy
	if enemy != null and not enemy.is_queued_for_deletion():
		hit.emit(enemy)
