# Each class, used rightly.
extends "harness.gd"

const WEST: Vector3 = Vector3(-5, 0, 0)
const EAST: Vector3 = Vector3(5, 0, 0)
const ALOFT: Vector3 = Vector3(0, 2, 0)
const GAP: Vector3 = Vector3(0, 2, 8)
# For a point, round the wall's end: 2 * hypot(4.5, 6) + 1.
const SHORTEST: float = 16.0

var heard: Array = []


func hear(what: String) -> void:
	heard.append(what)


func check_detour(path: PoolVector3Array, from: Vector3, to: Vector3) -> void:
	var length: float = length_of(path)
	check(length > SHORTEST and length < SHORTEST * 1.2, "a path round the wall is %f long" % length)
	if not path.empty():
		check(path[0].distance_to(from) < 0.1, "the path begins at the start")
		check(path[path.size() - 1].distance_to(to) < 0.1, "the path ends at the goal")


func is_open(yard: WendNavigation) -> Array:
	return [yard.can_fly(WEST + ALOFT, EAST + ALOFT, 0.5), yard.can_walk(WEST, EAST, 0.3)]


func test_queries() -> void:
	var yard: WendNavigation = make_yard()
	check_detour(yard.get_flight_path(WEST + ALOFT, EAST + ALOFT, 0.5), WEST + ALOFT, EAST + ALOFT)
	check_detour(yard.get_ground_path(WEST, EAST, 0.3), WEST, EAST)
	check(yard.get_status() == "ok", "the status is ok")
	for hit in [yard.sweep_flight(WEST + ALOFT, EAST + ALOFT, 0.7), yard.sweep_ground(WEST, EAST, 0.7)]:
		check(hit.position.x < -1.19 and hit.position.x > -1.6, "a sweep stops at the wall")
		check(hit.normal.distance_to(Vector3.LEFT) < 0.01, "the normal faces back")
	check(yard.sweep_flight(WEST + GAP, EAST + GAP, 0.5).empty(), "the gap is clear")
	var slid: Vector3 = yard.slide_on_ground(WEST, Vector3(5, 0, 3), 0.3)
	check(slid.x < -0.79 and abs(slid.z - 3) < 0.1, "a walker slides along the wall")
	check(abs(yard.get_closest_ground_point(WEST + ALOFT, 3).y) < 0.1, "the floor is below")
	check(yard.get_closest_ground_point(WEST + ALOFT, 1) == null, "it is not within 1")
	check(yard.get_closest_flight_point(Vector3(-0.9, 2, 0), 2, 0.5).x <= -1, "it backs off the wall")
	yard.set_seed(5)
	var point: Vector3 = yard.get_random_ground_point(WEST, 3, 0.3)
	check(point != WEST and point.distance_to(WEST) <= 3, "a random point is near")
	yard.set_seed(5)
	check(yard.get_random_ground_point(WEST, 3, 0.3) == point, "a seed repeats")
	check(yard.get_random_flight_point(GAP, 3, 0.5).distance_to(GAP) <= 3, "so is one in the air")
	check(yard.get_ground_path(WEST, Vector3(50, 0, 0), 0.3).empty(), "no path leaves the level")
	check(yard.get_status() == "bad_goal", "and the status says why")
	check(not yard.sweep_ground(Vector3(50, 0, 0), WEST, 0.3).empty(), "no floor is no clear way")


func test_a_level_moves_with_its_node() -> void:
	var yard: WendNavigation = make_yard()
	yard.transform = Transform(Basis(Vector3.UP, 1), Vector3(300, 20, -100))
	for _again in 2:
		var from: Vector3 = yard.to_global(WEST)
		var to: Vector3 = yard.to_global(EAST)
		check_detour(yard.get_ground_path(from, to, 0.3), from, to)
		check_detour(yard.get_flight_path(from + ALOFT, to + ALOFT, 0.5), from + ALOFT, to + ALOFT)
		check(yard.bake() == OK, "it bakes where it stands")


func test_a_level_saves_and_loads() -> void:
	var yard: WendNavigation = make_yard()
	var baked: WendLevel = yard.level
	var path: PoolVector3Array = yard.get_ground_path(WEST, EAST, 0.3)
	var copies: Array = [baked.duplicate(), WendLevel.new()]
	check(baked.save_blob("user://yärd.wend") == OK, "the blob saves")
	check(copies[1].load_blob("user://yärd.wend") == OK, "the blob loads")
	for file in ["user://yard.tres", "user://yard.res"]:
		check(ResourceSaver.save(file, baked) == OK, file + " saves")
		copies.append(ResourceLoader.load(file, "", true))
		check(copies.back().flight_radii == PoolRealArray([0.5]), file + " keeps the settings")
	for copy in copies:
		yard.level = copy
		check(copy != baked and copy.get_info().max_flier_radius == 0.5, "a copy has its facts")
		check(yard.get_ground_path(WEST, EAST, 0.3) == path, "a copy gives the same path")


func test_a_blob_from_the_tool_loads() -> void:
	var navigation: WendNavigation = add(stage, WendNavigation.new())
	navigation.level = WendLevel.new()
	check(navigation.level.load_blob("res://y_up.wend") == OK, "it loads")
	var path: PoolVector3Array = navigation.get_ground_path(WEST, EAST, 0.3)
	check(abs(length_of(path) - 10) < 0.01, "its floor is open")


func test_a_world_loads_with_all_its_tiles() -> void:
	var yard: WendNavigation = add(stage, WendNavigation.new())
	yard.level = WendLevel.new()
	check(yard.level.load_blob("res://world.wend") == OK, "it loads")
	var info: Dictionary = yard.level.get_info()
	check(info.tile_size == 4 and info.max_flier_radius == 1 and info.has_ground, "it has its facts")
	check_detour(yard.get_flight_path(WEST + ALOFT, EAST + ALOFT, 0.5), WEST + ALOFT, EAST + ALOFT)
	check_detour(yard.get_ground_path(WEST, EAST, 0.3), WEST, EAST)
	var draw: WendDebugDraw = add(yard, WendDebugDraw.new())
	yield(frames(2), "completed")
	check(abs(draw.get_level_mesh().get_aabb().size.x - 20) < 0.5, "all of its floor is drawn")
	expect_error("the radius is too large")
	check(not yard.can_walk(WEST, EAST, 1.5), "its tiles serve no wider walker")


func test_a_long_path_is_whole() -> void:
	var maze: WendNavigation = add(stage, WendNavigation.new())
	maze.level = WendLevel.new()
	maze.level.flight_enabled = false
	add_box(maze, Vector3(82, 1, 4), Vector3(40, -0.5, 0))
	for i in 80:
		add_box(maze, Vector3(0.2, 2, 3), Vector3(i + 0.5, 1, -0.5 if i % 2 else 0.5))
	check(maze.bake() == OK, "the maze bakes")
	var path: PoolVector3Array = maze.get_ground_path(Vector3(), Vector3(80, 0, 0), 0.15)
	check(path.size() > 160 and path[path.size() - 1].x == 80, "it has %d points" % path.size())


func test_what_is_baked() -> void:
	var yard: WendNavigation = make_yard()
	var plug: Vector3 = Vector3(1, 6, 5)
	add_box(add(yard, KinematicBody.new()), plug, GAP)
	add_box(yard, plug, GAP).add_to_group("wend_ignore")
	check(yard.bake() == OK and is_open(yard) == [true, true], "what moves or opts out is not baked")

	var shape: CSGBox = add(yard, CSGBox.new(), GAP)
	shape.scale = plug / 2
	check(yard.bake() == OK and is_open(yard) == [false, false], "a CSG shape is baked")
	shape.free()

	var grid: GridMap = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, CubeMesh.new())
	add(yard, grid)
	for cell in 4:
		grid.set_cell_item(0, cell % 2, 3 + (cell >> 1), 0)
	check(yard.bake() == OK and is_open(yard) == [false, false], "a GridMap is baked")
	grid.free()

	var many: MultiMeshInstance = add(yard, MultiMeshInstance.new())
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = CubeMesh.new()
	many.multimesh.instance_count = 1
	many.multimesh.set_instance_transform(0, Transform(Basis().scaled(plug / 2), GAP))
	if OS.get_name() == "Server":
		expect_error("does not keep the places of a MultiMesh")
		check(yard.bake() != OK, "a MultiMesh is not baked in the wrong place")
	else:
		check(yard.bake() == OK and is_open(yard) == [false, false], "a MultiMesh is baked")


func test_baking_on_ready_with_a_seed() -> void:
	var yard: WendNavigation = make_yard()
	add_box(yard, Vector3(1, 6, 5), GAP)
	yard.level.flight_seeds = [WEST + ALOFT]
	yard.bake_on_ready = true
	var copy: WendNavigation = add(stage, yard.duplicate())
	heard = []
	copy.connect("baked", self, "hear", ["baked"])
	check(copy.sweep_flight(WEST + ALOFT, WEST + GAP, 0).empty(), "the seed's side is air")
	check(not copy.sweep_flight(EAST + ALOFT, EAST + GAP, 0).empty(), "the other side is solid")
	yield(frames(2), "completed")
	check(heard == ["baked"], "a parent can still hear of the bake")


func test_blockers() -> void:
	var yard: WendNavigation = make_yard()
	var door: WendBlocker = add(yard, WendBlocker.new(), GAP)
	door.extents = Vector3(0.2, 3, 2.5)
	check(is_open(yard) == [false, false], "a door shuts the gap at once")
	check(yard.get_ground_path(WEST, EAST, 0.3).empty(), "there is no path")
	check(yard.get_status() == "unreachable", "and the status says why")
	var beside: Vector3 = yard.get_closest_free_ground_point(Vector3(-0.1, 0, 8), 2, 0.3)
	check(beside.distance_to(Vector3(-0.5, 0, 8)) < 0.02, "the nearest room is beside the door")
	yard.query_allow_partial = true
	check(not yard.get_ground_path(WEST, EAST, 0.3).empty(), "there is part of one")
	check(yard.get_status() == "partial", "and the status says so")
	yard.query_allow_partial = false
	check(yard.bake() == OK and is_open(yard) == [false, false], "the door outlasts a bake")
	door.blocks_fliers = false
	check(is_open(yard) == [true, false], "it can stop walkers alone")
	door.blocks_fliers = true
	door.enabled = false
	check(is_open(yard) == [true, true], "it opens")
	door.enabled = true
	door.rotate_y(PI / 2)
	check(is_open(yard) == [true, true], "it swings")
	door.shape = 1
	door.scale = Vector3(4, 4, 4)
	check(is_open(yard) == [false, false], "a scaled sphere fills the gap")
	door.free()
	check(is_open(yard) == [true, true], "it goes with its node")


func test_the_step_follows_the_height() -> void:
	var stairs: WendNavigation = add(stage, WendNavigation.new())
	stairs.level = WendLevel.new()
	stairs.level.flight_enabled = false
	stairs.level.ground_agent_height = 180
	add_box(stairs, Vector3(1000, 100, 500), Vector3(0, -50, 0))
	add_box(stairs, Vector3(500, 30, 500), Vector3(250, 15, 0))
	var below: Vector3 = Vector3(-200, 0, 0)
	var above: Vector3 = Vector3(200, 30, 0)
	check(stairs.bake() == OK and stairs.can_walk(below, above, 25), "a step of 30 cm is climbed")
	stairs.level.ground_step_height = 20
	check(stairs.bake() == OK and not stairs.can_walk(below, above, 25), "unless the limit is 20")


func test_a_short_walker_passes_under_a_beam() -> void:
	var yard: WendNavigation = make_yard()
	add_box(yard, Vector3(1, 2, 5), Vector3(0, 2.2, 8))
	yard.level.ground_other_heights = [0.9]
	check(yard.bake() == OK and not yard.can_walk(WEST, EAST, 0.3), "a tall walker cannot pass")
	yard.query_height = 0.9
	check_detour(yard.get_ground_path(WEST, EAST, 0.3), WEST, EAST)
	yard.query_height = 2
	expect_error("add it to the level's ground_other_heights")
	check(not yard.can_walk(WEST, WEST, 0.3), "a height that was not baked is refused")
	var crowd: WendCrowd = add(yard, WendCrowd.new())
	crowd.active = false
	var tall: WendWalker = add(crowd, WendWalker.new(), WEST + Vector3.LEFT)
	var low: WendWalker = add(crowd, WendWalker.new(), WEST)
	low.height = 0.9
	tall.go_to(EAST)
	low.go_to(EAST)
	for _i in 300:
		crowd.step(0.1)
	check(low.has_arrived() and tall.translation.x < 0, "only the short agent gets there")


func test_regions() -> void:
	var yard: WendNavigation = make_yard()
	var from: Vector3 = WEST + Vector3(0, 0, -5)
	var to: Vector3 = WEST + Vector3(0, 0, 5)
	var mud: WendRegion = add(yard, WendRegion.new())
	mud.extents = Vector3(11, 1, 2)
	# The band spans the yard, so the walk of 10 pays for 4 of it.
	for case in [
		["cost", 3, 18], ["cost", 0.5, 8], ["enabled", false, 10], ["enabled", true, 8],
		["translation", Vector3(0, 0, 5), 9], ["translation", Vector3(0, 3, 0), 10],
		["translation", Vector3(), 8],
	]:
		mud.set(case[0], case[1])
		check(not yard.get_ground_path(from, to, 0.3).empty(), "a region is no wall")
		check(abs(yard.get_path_cost() / case[2] - 1) < 0.03, "%s: %f" % [case, yard.get_path_cost()])
	check(yard.bake() == OK, "it bakes again")
	yard.get_ground_path(from, to, 0.3)
	check(yard.get_path_cost() < 8.3, "a region outlasts a bake")
	mud.free()
	yard.get_ground_path(from, to, 0.3)
	check(abs(yard.get_path_cost() - 10) < 0.01, "it goes with its node")
	yard.get_ground_path(from, Vector3(50, 0, 0), 0.3)
	check(is_inf(yard.get_path_cost()), "no path has no price")
	yard.max_regions = 1
	add(yard, WendRegion.new(), EAST)
	add(yard, WendRegion.new(), WEST)
	expect_error("raise the WendNavigation's max_regions")
	check(yard.can_walk(from, to, 0.3), "a region too many is left out")


func test_a_blocker_covers_its_box_in_any_pose() -> void:
	seed(2)
	var yard: WendNavigation = make_yard()
	yard.query_snap = 0
	var box: WendBlocker = add(yard, WendBlocker.new())
	box.extents = Vector3(1.5, 0.5, 0.7)
	for i in 60:
		var turn: Vector3 = Vector3(randf(), randf(), randf()) * TAU
		if i % 2:
			turn = (turn / (PI / 2)).floor() * (PI / 2)
		var stretch: Vector3 = Vector3(-1 if i % 3 else 1, 1.3 if i % 5 else 1.0, 1)
		box.transform = Transform(Basis(turn).scaled(stretch), WEST + Vector3(0, 1, 0))
		for corner in 8:
			var point: Vector3 = box.to_global(AABB(-box.extents, 2 * box.extents).get_endpoint(corner) * 0.98)
			var foot: Vector3 = Vector3(point.x, 0, point.z)
			check(not yard.sweep_flight(point, point, 0).empty(), "a corner is solid")
			check(not yard.can_walk(foot, EAST, 0), "the floor under a corner is blocked")
		check(yard.can_walk(WEST + Vector3(0, 0, 2.6), EAST, 0), "the floor beyond it is free")


func test_fliers_keep_their_limits() -> void:
	var yard: WendNavigation = make_yard()
	yard.query_min_altitude = 1.5
	yard.query_max_altitude = 2.9
	yard.query_snap = 3
	var path: PoolVector3Array = yard.get_flight_path(WEST + ALOFT, EAST + ALOFT, 0)
	check(not path.empty(), "there is a path in the band")
	for point in path:
		check(point.y >= 1.5 and point.y <= 2.9, "and it keeps the band")
	var pen: WendBlocker = add(yard, WendBlocker.new(), WEST + ALOFT)
	pen.extents = Vector3(2, 2, 2)
	pen.keeps_in = true
	pen.keep_in_area = 3
	check(is_open(yard) == [true, true], "a pen of another area holds nobody")
	yard.query_keep_in_area = 3
	check(is_open(yard) == [false, true], "its own holds a flier")
	var squad: WendSquad = add(yard, WendSquad.new())
	var flier: WendFlier = add(squad, WendFlier.new(), WEST + ALOFT)
	squad.keep_in_area = 3
	flier.min_altitude = 1.5
	flier.max_altitude = 2.9
	flier.go_to(EAST + ALOFT)
	for _i in 300:
		squad.step(1.0 / 60)
	check(abs(flier.translation.x - WEST.x - 1.75) < 0.26, "an agent stops at its pen's side")
	check(flier.translation.y >= 1.5, "and in its band")


func test_agents_reach_goals() -> void:
	var yard: WendNavigation = make_yard()
	yard.transform = Transform(Basis(Vector3.UP, 2), Vector3(40, 5, 0))
	var flier: WendFlier = add(add(yard, WendSquad.new()), WendFlier.new(), WEST + ALOFT)
	var walker: WendWalker = add(add(yard, WendCrowd.new()), WendWalker.new(), WEST)
	var friend: WendWalker = add(walker.get_parent(), WendWalker.new(), WEST + Vector3.LEFT)
	flier.radius = 0.5
	walker.max_speed = 4
	friend.max_speed = 5
	friend.leader = friend.get_path_to(walker)
	flier.connect("arrived", self, "hear", ["flier"])
	walker.connect("arrived", self, "hear", ["walker"])
	for goal in [EAST, WEST]:
		heard = []
		flier.go_to(yard.to_global(goal + ALOFT))
		walker.go_to(yard.to_global(goal))
		yield(frames(30), "completed")
		check(heard.empty(), "nobody arrives early: %s" % [heard])
		for agent in [flier, walker]:
			var forward: Vector3 = -agent.global_transform.basis.z
			check(forward.dot(agent.get_velocity().normalized()) > 0.99, "an agent faces its way")
			check(agent.get_route().size() >= 2, "an agent has a route")
		check(yard.bake() == OK, "a bake on the way is no obstacle")
		yield(frames(720), "completed")
		check(heard == ["flier", "walker"], "each arrives once: %s" % [heard])
		check(flier.translation.distance_to(goal + ALOFT) < 0.6, "the flier is at its goal")
		check(walker.translation.distance_to(goal) < 0.6, "the walker is at its goal")
		check(friend.translation.distance_to(goal) < 3, "its friend came along")


func test_agents_wait_for_a_door() -> void:
	var yard: WendNavigation = make_yard()
	var door: WendBlocker = add(yard, WendBlocker.new(), GAP)
	door.extents = Vector3(0.2, 3, 2.5)
	var flier: WendFlier = add(add(yard, WendSquad.new()), WendFlier.new(), WEST + ALOFT)
	var walker: WendWalker = add(add(yard, WendCrowd.new()), WendWalker.new(), WEST)
	walker.max_speed = 4
	heard = []
	walker.connect("status_changed", self, "hear")
	flier.go_to(EAST + ALOFT)
	walker.go_to(EAST)
	yield(frames(300), "completed")
	check(flier.translation.x < 0 and walker.translation.x < 0, "neither passes the door")
	check(not flier.has_arrived() and not walker.has_arrived(), "neither claims to arrive")
	check(flier.get_status() in ["unreachable", "partial"], "the flier is " + flier.get_status())
	door.enabled = false
	yield(frames(600), "completed")
	check(flier.has_arrived() and walker.has_arrived(), "both arrive once it opens")
	check(heard == ["partial", "ok"], "the walker said %s" % [heard])


# The second overlay has the first one's revision, and may have its address.
func test_agents_notice_a_new_overlay() -> void:
	var yard: WendNavigation = make_yard()
	var door: WendBlocker = add(yard, WendBlocker.new(), GAP)
	door.extents = Vector3(0.2, 3, 2.5)
	var flier: WendFlier = add(add(yard, WendSquad.new()), WendFlier.new(), WEST + ALOFT)
	var walker: WendWalker = add(add(yard, WendCrowd.new()), WendWalker.new(), WEST)
	flier.go_to(EAST + ALOFT)
	walker.go_to(EAST)
	yield(frames(3), "completed")
	check(flier.get_status() != "ok" and walker.get_status() != "ok", "the door is in their way")
	yard.max_blockers = yard.max_blockers
	door.translation = Vector3(0, 0, -5)
	yield(frames(3), "completed")
	check(flier.get_status() == "ok" and walker.get_status() == "ok", "both plan again at once")


func test_the_game_moves_agents() -> void:
	var yard: WendNavigation = make_yard()
	var squad: WendSquad = add(yard, WendSquad.new())
	var crowd: WendCrowd = add(yard, WendCrowd.new())
	var bodies: Array = [add(squad, Spatial.new(), WEST + ALOFT), add(crowd, Spatial.new(), WEST)]
	var agents: Array = [add(bodies[0], WendFlier.new()), add(bodies[1], WendWalker.new())]
	for i in 2:
		var group: Spatial = bodies[i].get_parent()
		var goal: Vector3 = bodies[i].translation + EAST - WEST
		group.active = false
		agents[i].moved_by_game = true
		agents[i].go_to(goal)
		for _step in 600:
			group.step(1.0 / 30)
			bodies[i].translation += agents[i].get_velocity() / 30
		check(agents[i].translation == Vector3(), "Wend leaves the node alone")
		check(agents[i].has_arrived() and bodies[i].translation.distance_to(goal) < 0.5, "it arrives")
		agents[i].moved_by_game = false
		agents[i].global_transform.origin = goal + WEST - EAST
		group.step(1.0 / 30)
		check(agents[i].global_transform.origin.x < -4.9, "a teleport holds")


func test_a_squad_signals_and_is_drawn() -> void:
	var yard: WendNavigation = make_yard()
	var draw: WendDebugDraw = add(yard, WendDebugDraw.new())
	var squad: WendSquad = add(yard, WendSquad.new())
	add(squad, WendFlier.new(), WEST + ALOFT)
	squad.target = add(stage, Spatial.new(), EAST + ALOFT).get_path()
	squad.min_range = 1
	squad.max_range = 2
	heard = []
	squad.connect("engaged", self, "hear", ["engaged"])
	yield(frames(20), "completed")
	check(draw.get_live_mesh() != null, "a route is drawn")
	var bounds: AABB = draw.get_level_mesh().get_aabb()
	check(abs(bounds.size.x - 20) < 0.5 and abs(bounds.end.z - 10) < 0.5, "the floor is drawn")
	draw.kinds = 0x1ffff
	yield(frames(200), "completed")
	check(heard == ["engaged"], "the squad engages: %s" % [heard])
	check(draw.get_level_mesh().get_surface_count() == 2, "every kind is drawn")
	draw.hide()
	yield(frames(2), "completed")
	check(draw.get_level_mesh() == null, "it hides")


func test_a_large_crowd_starts() -> void:
	var field: WendNavigation = add(stage, WendNavigation.new())
	field.level = WendLevel.new()
	field.level.flight_enabled = false
	field.level.ground_cell_size = 1
	add_box(field, Vector3(120, 1, 120), Vector3(50, -0.5, 50))
	check(field.bake() == OK, "the field bakes")
	var crowd: WendCrowd = add(field, WendCrowd.new())
	crowd.max_agents = 10000
	for i in 10000:
		var walker: WendWalker = WendWalker.new()
		walker.name = str(i)
		add(crowd, walker, Vector3(i % 100, 0, int(i / 100.0))).go_to(Vector3(-5, 0, -5))
	yield(frames(5), "completed")
	check(crowd.get_child(0).get_velocity() != Vector3(), "the first walker is on its way")


func test_nothing_leaks() -> void:
	var used: Array = []
	for _round in 4:
		var yard: WendNavigation = make_yard()
		add(add(yard, WendSquad.new()), WendFlier.new(), GAP).go_to(WEST + ALOFT)
		add(add(yard, WendCrowd.new()), WendWalker.new(), WEST).go_to(EAST)
		add(yard, WendBlocker.new(), EAST + GAP)
		add(yard, WendDebugDraw.new())
		check(is_open(yard) == [true, true], "the yard is open")
		yield(frames(50), "completed")
		yard.free()
		yield(frames(2), "completed")
		used.append(OS.get_static_memory_usage())
	check(used[3] - used[1] < 512, "memory grows: %s" % [used])


func test_flight_data_of_release_1_loads() -> void:
	var level = WendLevel.new()
	check(level.load_blob("res://release_1.wend") == OK and level.is_baked(), "it is migrated")
