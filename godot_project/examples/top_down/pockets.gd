extends RefCounted
## What the hero carries. The keys are the dungeon's to count.

const CAP: int = 99
const MOST_CHARGES: int = 3

var counts: Dictionary = {"gold": 0, "bomb": 3, "skill_charge": 1}


## Tells whether there was room for it.
func put(item: String) -> bool:
	if counts[item] >= (MOST_CHARGES if item == "skill_charge" else CAP):
		return false
	counts[item] += 1
	return true


## Tells whether there was one.
func spend(item: String) -> bool:
	if counts[item] == 0:
		return false
	counts[item] -= 1
	return true
