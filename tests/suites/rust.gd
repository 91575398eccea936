extends "res://suite.gd"
## The tests in rust/godot/src/itest.


func cases():
	var all = {}
	for name in FootholdEngineTests.get_names():
		all[name] = _run.bind(name)
	return all


func _run(name):
	await ticks(1)
	same(FootholdEngineTests.run(name, world), "", "the failure")
