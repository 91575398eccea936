extends RefCounted
## The colours, words and buttons that the screens share.

const INK: Color = Color("1b1426")
const ATTACK: Color = Color("ff7a6e")
const BLOCK: Color = Color("7cc0ff")
const GOLD: Color = Color("ffd95e")
const CARD_SIZE: Vector2 = Vector2(136, 150)


static func box(fill: Color, border: Color) -> StyleBoxFlat:
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = fill
	style.border_color = border
	style.set_border_width_all(3)
	style.set_corner_radius_all(8)
	style.set_content_margin_all(8.0)
	return style


static func card_button(id: String, card: Dictionary) -> Button:
	var lines: PackedStringArray = []
	if card.damage > 0:
		var times: String = " × %d" % card.hits if card.hits > 1 else ""
		lines.append("%d%s damage%s" % [card.damage, times, "\nto all" if card.hits_all else ""])
	if card.block > 0:
		lines.append("%d block" % card.block)
	var button: Button = Button.new()
	var tint: Color = ATTACK if card.damage > 0 else BLOCK
	button.text = "%s\n%d energy\n\n%s" % [id.capitalize(), card.cost, "\n".join(lines)]
	button.custom_minimum_size.y = CARD_SIZE.y
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.clip_text = true
	button.add_theme_stylebox_override("normal", box(INK.lerp(tint, 0.3), tint))
	button.add_theme_stylebox_override("hover", box(INK.lerp(tint, 0.45), tint))
	button.add_theme_stylebox_override("pressed", box(INK.lerp(tint, 0.6), tint))
	button.add_theme_stylebox_override("disabled", box(INK, INK.lerp(tint, 0.3)))
	button.add_theme_stylebox_override("focus", box(Color.TRANSPARENT, GOLD))
	return button


static func describe_relic(id: String, relic: Dictionary) -> String:
	var words: Dictionary = {
		"damage": "+%d damage a hit",
		"block": "+%d block a turn",
		"energy": "+%d energy",
		"healing": "+%d HP after a win",
	}
	var effects: PackedStringArray = []
	for field: String in words:
		if relic[field] > 0:
			effects.append(words[field] % relic[field])
	return "%s (%s)" % [id.capitalize(), ", ".join(effects)]


## Puts buttons into a row, in place of those that it has.
static func deal(row: Container, buttons: Array[Button], most_width: float) -> void:
	for old: Node in row.get_children():
		row.remove_child(old)
		old.queue_free()
	for button: Button in buttons:
		row.add_child(button)
	row.custom_minimum_size.x = minf(buttons.size() * (CARD_SIZE.x + 8.0), most_width)
