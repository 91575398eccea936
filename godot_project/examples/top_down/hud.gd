extends Control
## Draws the hero's hearts, and counts what it carries.

const Health := preload("res://examples/top_down/health.gd")
const Hero := preload("res://examples/top_down/hero.gd")
const Icons := preload("res://examples/top_down/icons.gd")
const ZOOM: float = 4.0

@export var hero: Hero
@export var dungeon: FootholdDungeon

@onready var _counts: Label = $Counts


func _process(_delta: float) -> void:
	var carried: Dictionary = hero.pockets.counts.merged({"key": dungeon.keys})
	var text: String = "Gold {gold}  ·  Keys {key}  ·  Bombs {bomb}  ·  Skill {skill_charge}"
	_counts.text = text.format(carried)
	queue_redraw()


func _draw() -> void:
	_draw_halves("empty", 0, Health.FULL)
	_draw_halves("heart", 0, hero.health.halves)
	_draw_halves("shield", Health.FULL, hero.health.shield)


func _draw_halves(icon: String, first: int, count: int) -> void:
	var picture: Texture2D = Icons.of(icon)
	for half: int in range(0, count, Health.HEART):
		var part: Vector2 = picture.get_size() * Vector2(0.5 if half + 1 == count else 1.0, 1.0)
		var corner: Vector2 = Vector2((first + half) * 5.5 * ZOOM, 0.0)
		draw_texture_rect_region(picture, Rect2(corner, part * ZOOM), Rect2(Vector2.ZERO, part))
