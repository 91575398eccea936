extends SceneTree
## Opens each example from the demo's menu, and lets it run for two seconds.

const ROOTS: Array[String] = ["Game", "Demo", "CardBattles", "RunAndGun", "SideDungeon", "TopDown"]


func _initialize() -> void:
	await process_frame
	var popup: PopupMenu = (root.get_node("Menu").get("button") as MenuButton).get_popup()
	for index: int in maxi(popup.item_count, ROOTS.size()):
		print("TEST demo.the_menu_opens_", popup.get_item_text(index).to_snake_case())
		popup.index_pressed.emit(index)
		await create_timer(2.0).timeout
		if current_scene.name != ROOTS[index] or root.get_camera_2d() == null:
			print("FAIL %s is open, with the camera %s" % [current_scene, root.get_camera_2d()])
	print("DONE")
	quit()
