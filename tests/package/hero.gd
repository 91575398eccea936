extends CharacterBody2D


func _physics_process(delta):
	velocity.y += 0.0 if is_on_floor() else 720.0 * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = -290.0
	velocity.x = Input.get_axis("ui_left", "ui_right") * 120.0
	move_and_slide()
