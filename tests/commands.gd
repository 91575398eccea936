extends "res://suite.gd"
## Runs the addon's headless commands, as a CI job would.


## Gives the exit code and all that was printed.
func command(arguments):
	var output = []
	var project = ProjectSettings.globalize_path("res://")
	var line = ["--headless", "--path", project, "addons/foothold/command.tscn", "--"] + arguments
	var code = OS.execute(OS.get_executable_path(), line, output, true)
	return {code = code, text = "".join(output)}


## The same for one that must succeed, with no error in its log.
func succeeds(arguments):
	var result = command(arguments)
	check(result.code == 0 and "ERROR" not in result.text, "%s: %s" % [arguments, result.text])
	return result.text
