# Bad input gives an error that names its cause, changes nothing, and never crashes.
extends "harness.gd"

const HERE: Vector3 = Vector3(-5, 0, 0)
const ALOFT: Vector3 = Vector3(-5, 2, 0)


func test_bad_blobs() -> void:
	var level: WendLevel = make_yard().level
	var good: PoolByteArray = level.data
	var flipped: PoolByteArray = good
	flipped[90] ^= 1
	for case in [
		[good.subarray(0, 2), "the blob ends after 3 of"],
		[good.subarray(0, good.size() - 2), "the blob ends after %d of" % (good.size() - 1)],
		[flipped, "fails its checksum"],
		["some other file".to_utf8(), "not a Wend blob"],
	]:
		expect_error(case[1])
		level.data = case[0]
	expect_error("data must be a PoolByteArray, not 7")
	level.set("data", 7)
	expect_error('cannot open "user://none.wend": no such file')
	check(level.load_blob("user://none.wend") == ERR_FILE_NOT_FOUND, "a missing file")
	expect_error("the level does not load: ")
	check(level.load_blob("res://project.godot") == ERR_FILE_CORRUPT, "another kind of file")
	expect_error('cannot open "user://no/folder.wend"')
	check(level.save_blob("user://no/folder.wend") != OK, "a missing folder")
	expect_error("it was baked with z up")
	check(level.load_blob("res://z_up.wend") == ERR_FILE_CORRUPT, "another engine's axes")
	check(level.is_baked() and level.data == good, "the level is as it was")
	expect_error("the level is not baked")
	check(WendLevel.new().save_blob("user://empty.wend") != OK, "nothing to save")


func test_bad_bakes() -> void:
	var yard: WendNavigation = make_yard()
	var level: WendLevel = yard.level
	var good: PoolByteArray = level.data
	var gone: Spatial = Spatial.new()
	expect_error("the root must be in the scene tree")
	check(level.bake(gone) != OK, "outside the tree")
	gone.free()
	for root_node in [null, gone, Reference.new()]:
		expect_error("the root must be a Spatial")
		check(level.call("bake", root_node) != OK, "no root")
	expect_error("there are no meshes below the root")
	check(level.bake(add(stage, MeshInstance.new())) != OK, "no meshes")
	var broken: Spatial = add_box(yard, Vector3.ONE, Vector3(NAN, 0, 0))
	broken.name = "Broken"
	expect_error("/Broken: ")
	check(yard.bake() != OK, "a mesh at no place")
	broken.free()
	level.flight_voxel_size = 0.001
	expect_error("use a voxel size of at least")
	check(yard.bake() != OK, "too many voxels")
	level.flight_enabled = false
	level.ground_enabled = false
	expect_error("both off")
	check(yard.bake() != OK, "nothing asked for")
	check(level.data == good, "the level is as it was")


func test_bad_queries() -> void:
	var yard: WendNavigation = make_yard()
	for case in [
		[[], "it takes 3 arguments, not 0"],
		[[null, ALOFT, 0], "from must be a finite Vector3, not Null"],
		[[ALOFT, Vector3(NAN, 0, INF), 0], "to must be a finite Vector3"],
		[[ALOFT, ALOFT, "wide"], "radius must be a finite number, not wide"],
		[[ALOFT, ALOFT, -1], "the radius must not be negative"],
		[[ALOFT, ALOFT, 3000], "the radius is too large for this level"],
	]:
		expect_error(case[1])
		check(yard.callv("get_flight_path", case[0]).empty(), case[1])
		check(yard.get_status().begins_with("bad_"), "the status is " + yard.get_status())
	yard.scale = Vector3(2, 2, 2)
	expect_error("must not be scaled")
	check(not yard.can_walk(HERE, HERE, 0), "scaled")
	yard.scale = Vector3.ONE
	yard.level.ground_enabled = false
	check(yard.bake() == OK, "it bakes for fliers alone")
	expect_error("baked without ground_enabled")
	check(not yard.can_walk(HERE, HERE, 0), "no ground")
	yard.level.data = PoolByteArray()
	expect_error("level is not baked")
	check(not yard.can_fly(ALOFT, ALOFT, 0), "not baked")
	yard.level = null
	expect_error("has no level")
	check(not yard.can_fly(ALOFT, ALOFT, 0), "no level")


func test_bad_properties() -> void:
	var yard: WendNavigation = make_yard()
	var flier: WendFlier = add(add(yard, WendSquad.new()), WendFlier.new())
	for case in [
		[yard, "level", Curve.new(), "level must be a WendLevel"],
		[yard, "max_blockers", -1, "max_blockers must be from 1 to 65536, not -1"],
		[yard.level, "flight_radii", [1, "two"], "must be an array of finite numbers"],
		[flier, "max_speed", NAN, "max_speed must be a finite number"],
		[flier, "goal", Vector2(), "goal must be a finite Vector3"],
		[flier.get_parent(), "formation", 9, "formation must be from 0 to 3, not 9"],
	]:
		var before: Array = [case[0].get(case[1])]
		expect_error(case[3])
		case[0].set(case[1], case[2])
		check([case[0].get(case[1])] == before, case[1] + " is as it was")


func test_misplaced_nodes() -> void:
	expect_error("it must be below a WendSquad")
	var stray: WendFlier = add(stage, WendFlier.new())
	check(stray.get_route().empty(), "a stray has no route")
	var plain: Node = Node.new()
	expect_error("this script must be on a Spatial")
	plain.set_script(WendNavigation)
	stage.add_child(plain)
	check(plain.call("get_flight_path", ALOFT, ALOFT, 0).empty(), "it answers nothing")
	yield(frames(2), "completed")


func test_refused_agents_are_reported_once() -> void:
	var yard: WendNavigation = make_yard()
	var squad: WendSquad = add(yard, WendSquad.new())
	var crowd: WendCrowd = add(yard, WendCrowd.new())
	var flier: WendFlier = add(squad, WendFlier.new(), ALOFT)
	flier.radius = 3000
	expect_error("the radius is too large for this level")
	yield(frames(3), "completed")
	check(flier.get_status() == "bad_radius", "the flier knows why")
	flier.radius = 0.5
	yield(frames(3), "completed")
	check(flier.get_status() != "bad_radius", "and recovers")
	squad.max_agents = 1
	add(squad, WendFlier.new(), -ALOFT)
	expect_error("raise max_agents")
	yield(frames(3), "completed")
	squad.target = "Nobody"
	expect_error("target does not lead to a Spatial")
	yield(frames(3), "completed")
	var walker: WendWalker = add(crowd, WendWalker.new(), Vector3(50, 0, 0))
	expect_error("the agent cannot move: ")
	yield(frames(3), "completed")
	walker.translation = HERE
	yield(frames(3), "completed")
	walker.leader = "."
	expect_error("leader must be another WendWalker")
	yield(frames(3), "completed")
	expect_error("delta must be from 0 to 1")
	crowd.step(-1)
	yard.max_blockers = 1
	add(yard, WendBlocker.new(), Vector3(5, 1, 5))
	add(yard, WendBlocker.new(), Vector3(5, 1, -5))
	squad.free()
	crowd.free()
	expect_error("raise the WendNavigation's max_blockers")
	check(yard.can_walk(HERE, HERE, 0) and yard.can_fly(ALOFT, ALOFT, 0), "queries go on")


func test_things_vanish_under_moving_agents() -> void:
	for victim in 5:
		var yard: WendNavigation = make_yard()
		var crowd: WendCrowd = add(yard, WendCrowd.new())
		var walker: WendWalker = add(crowd, WendWalker.new(), HERE)
		add(yard, WendBlocker.new(), -HERE)
		add(yard, WendDebugDraw.new())
		walker.go_to(HERE + Vector3.BACK)
		yield(frames(3), "completed")
		if victim == 3:
			expect_error("has no level")
		if victim < 4:
			[walker, crowd, yard, yard.level][victim].set_script(null)
		else:
			walker.connect("arrived", self, "free_node", [crowd])
		yield(frames(120), "completed")
		check(is_instance_valid(crowd) == (victim < 4), "a signal's handler may free the crowd")
		yard.free()


func free_node(node: Node) -> void:
	node.get_parent().remove_child(node)
	node.queue_free()
