# Runs each `test_` method of a script. One that takes frames yields. tests/plugin_api/godot.sh
# matches every error that Godot prints with the EXPECT line before it.
extends SceneTree

var failures: int = 0
var stage: Spatial


func _initialize() -> void:
	run_tests()


func run_tests() -> void:
	yield(self, "idle_frame")
	var names: Array = []
	for method in get_method_list():
		if method.name.begins_with("test_") and not method.name in names:
			names.append(method.name)
	for name in names:
		printerr("TEST: ", name)
		stage = Spatial.new()
		root.add_child(stage)
		var state: Object = call(name)
		if state:
			yield(state, "completed")
		stage.free()
	printerr("DONE: %d tests, %d failures" % [names.size(), failures])
	quit(1 if failures > 0 else 0)


func check(is_true: bool, claim: String) -> void:
	if not is_true:
		failures += 1
		printerr("FAILED: ", claim)


func expect_error(text: String) -> void:
	printerr("EXPECT: ", text)


func frames(count: int) -> void:
	for _i in count:
		yield(self, "idle_frame")


func add(parent: Node, node: Spatial, position: Vector3 = Vector3()) -> Spatial:
	node.translation = position
	parent.add_child(node)
	return node


func add_box(parent: Node, size: Vector3, centre: Vector3) -> Spatial:
	var node: MeshInstance = MeshInstance.new()
	node.mesh = CubeMesh.new()
	node.mesh.size = size
	return add(parent, node, centre)


# A floor 20 across, split by a wall at x = 0 with a gap from z = 6 to 10. The air ends below the
# wall's top.
func make_yard() -> WendNavigation:
	var navigation: WendNavigation = add(stage, WendNavigation.new())
	navigation.level = WendLevel.new()
	navigation.level.flight_voxel_size = 0.25
	navigation.level.flight_radii = [0.5]
	navigation.level.flight_bounds = AABB(Vector3(-10, 0, -10), Vector3(20, 4, 20))
	navigation.level.ground_cell_size = 0.2
	add_box(navigation, Vector3(20, 1, 20), Vector3(0, -0.5, 0))
	add_box(navigation, Vector3(1, 6, 17), Vector3(0, 3, -2.5))
	check(navigation.bake() == OK, "the yard bakes")
	return navigation


# From a point to a CubeMesh or a SphereMesh, by geometry alone. A sphere counts as the largest
# that its facets hold.
func distance_to_mesh(point: Vector3, node: MeshInstance) -> float:
	var local: Vector3 = node.global_transform.xform_inv(point)
	if node.mesh is SphereMesh:
		return local.length() - node.mesh.radius * 0.9
	var outside: Vector3 = local.abs() - node.mesh.size / 2
	return Vector3(max(outside.x, 0), max(outside.y, 0), max(outside.z, 0)).length()


func length_of(path: PoolVector3Array) -> float:
	var length: float = 0
	for i in range(1, path.size()):
		length += path[i - 1].distance_to(path[i])
	return length
