extends RefCounted
## Small pictures, drawn as text.

const INKS: Dictionary = {
	"r": Color("f0584f"),
	"w": Color("f4f0e6"),
	"c": Color("5fa8f0"),
	"y": Color("ffd95e"),
	"g": Color("8583a3"),
	"d": Color("3a3350"),
}
const HEART: String = ".XXX.XXX. XXwXXXXXX XwXXXXXXX .XXXXXXX. ..XXXXX.. ...XXX... ....X...."
const BOLT: String = "...yyyy ..yywy. .yywy.. yyyyyyy ...yyy. ..yyy.. ..yy... .y....."
const BOMB: String = "......y. .....w.. ..gggg.. .gwgggg. gwgggggd gggggggd .gggggd. ..gddd.."

static var _made: Dictionary = {}


## One of "heart", "shield", "empty", "skill_charge" and "bomb".
static func of(icon: String) -> Texture2D:
	if icon not in _made:
		var drawings: Dictionary = {
			"heart": HEART.replace("X", "r"),
			"shield": HEART.replace("X", "c"),
			"empty": HEART.replace("X", "d").replace("w", "d"),
			"skill_charge": BOLT,
			"bomb": BOMB,
		}
		_made[icon] = _painted(str(drawings[icon]).split(" "))
	return _made[icon]


static func _painted(rows: PackedStringArray) -> Texture2D:
	var image: Image = Image.create_empty(rows[0].length(), rows.size(), false, Image.FORMAT_RGBA8)
	for y: int in rows.size():
		for x: int in rows[y].length():
			image.set_pixel(x, y, INKS.get(rows[y][x], Color.TRANSPARENT))
	return ImageTexture.create_from_image(image)
