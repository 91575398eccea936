extends Button
## Hangs above a fighter on the map, and shows its HP, block and intent. It reaches down over the
## body, so that a click on either counts.

const Fighter := preload("res://examples/card_battles/rules/fighter.gd")
const Looks := preload("res://examples/card_battles/ui/looks.gd")
const Monster := preload("res://examples/card_battles/rules/monster.gd")
const WIDTH: float = 140.0
const HEIGHT: float = 78.0
## From the feet to the plate, in the map's pixels.
const HEADROOM: float = 24.0

var fighter: Fighter
var body: Node2D
var is_target: bool = false
var _last_hp: int


func _ready() -> void:
	flat = true
	focus_mode = FOCUS_NONE
	_last_hp = fighter.hp
	_process(0.0)


func _process(_delta: float) -> void:
	visible = is_instance_valid(body) and (fighter.is_alive() or fighter is not Monster)
	if not visible:
		return
	var to_screen: Transform2D = body.get_global_transform_with_canvas()
	size = Vector2(WIDTH, HEIGHT + HEADROOM * to_screen.y.length())
	position = to_screen.origin - size * Vector2(0.5, 1.0)
	if fighter is not Monster:
		_keep_clear_of_the_monsters()
	if fighter.hp < _last_hp:
		body.modulate = Color(4.0, 0.6, 0.6)
		create_tween().tween_property(body, "modulate", Color.WHITE, 0.4)
	_last_hp = fighter.hp
	queue_redraw()


## A player who drops into an arena from a platform may stand right beside a monster.
func _keep_clear_of_the_monsters() -> void:
	for index: int in range(get_parent().get_child_count() - 1, -1, -1):
		var other: Control = get_parent().get_child(index)
		if other != self and other.visible and other.get_rect().intersects(get_rect()):
			position.x = other.position.x - WIDTH - 2.0


func _draw() -> void:
	var border: Color = Looks.GOLD if is_target else Color.TRANSPARENT
	draw_style_box(Looks.box(Color(Looks.INK, 0.9), border), Rect2(0.0, 0.0, WIDTH, HEIGHT))
	var monster: Monster = fighter as Monster
	if monster == null:
		_write(23.0, "You", Color.WHITE)
	else:
		var intent: Dictionary = monster.get_intent()
		var words: String = "%s %d" % [str(intent.kind).capitalize(), intent.amount]
		_write(23.0, words, Looks.ATTACK if intent.kind == "attack" else Looks.BLOCK)
	var bar: Rect2 = Rect2(8.0, 30.0, WIDTH - 16.0, 20.0)
	draw_rect(bar, Color("3a3350"))
	bar.size.x *= float(fighter.hp) / fighter.max_hp
	draw_rect(bar, Color("b0323c"))
	_write(46.0, "%d / %d" % [fighter.hp, fighter.max_hp], Color.WHITE)
	var title: String = "" if monster == null else monster.id.capitalize() + " · "
	var tint: Color = Looks.BLOCK if fighter.block > 0 else Color.GRAY
	_write(69.0, "%sBlock %d" % [title, fighter.block], tint)


func _write(baseline: float, words: String, colour: Color) -> void:
	var font: Font = get_theme_default_font()
	draw_string(font, Vector2(0.0, baseline), words, HORIZONTAL_ALIGNMENT_CENTER, WIDTH, 16, colour)
