# Saves the sample, some way in, as docs/guide/godot.png. The last argument is the file.
extends SceneTree


func _initialize() -> void:
	seed(1)
	VisualServer.render_loop_enabled = false
	root.add_child(load("res://main.tscn").instance())
	for _frame in 420:
		yield(self, "idle_frame")
	VisualServer.render_loop_enabled = true
	for _frame in 3:
		yield(self, "idle_frame")
	var image: Image = root.get_texture().get_data()
	image.flip_y()
	image.convert(Image.FORMAT_RGB8)
	quit(image.save_png(OS.get_cmdline_args()[-1]))
