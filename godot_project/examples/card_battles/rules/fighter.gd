extends RefCounted
## What the player and a monster have in common.

var max_hp: int
var hp: int
var block: int = 0


func _init(full_hp: int) -> void:
	max_hp = full_hp
	hp = full_hp


func is_alive() -> bool:
	return hp > 0


## Block takes the blow first. Gives the HP that was lost.
func take_hit(damage: int) -> int:
	var absorbed: int = mini(block, damage)
	var lost: int = mini(hp, damage - absorbed)
	block -= absorbed
	hp -= lost
	return lost


func heal(amount: int) -> void:
	hp = mini(max_hp, hp + amount)
