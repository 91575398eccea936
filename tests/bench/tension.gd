extends "res://bench/presets.gd"
## The same as `presets`, with encounters and timed beats.


func adjust(config):
	config.encounter_density = 0.5
	config.timed_density = 0.5
