extends RefCounted
## Five hearts and any shield hearts, counted in halves.

## What a blow takes, in halves. The least is a whole heart.
enum Grade { LIGHT = 2, MEDIUM = 3, HEAVY = 4, CRUSHING = 6 }

const HEART: int = 2
const FULL: int = 5 * HEART
const MOST_SHIELD: int = 5 * HEART

var halves: int = FULL
var shield: int = 0


func take(grade: Grade) -> void:
	var absorbed: int = mini(shield, grade)
	shield -= absorbed
	halves = maxi(0, halves - (grade - absorbed))


## Like the next, it tells whether all of it fitted. If not, nothing changes.
func heal(amount: int) -> bool:
	if halves + amount > FULL:
		return false
	halves += amount
	return true


func add_shield(amount: int) -> bool:
	if shield + amount > MOST_SHIELD:
		return false
	shield += amount
	return true
