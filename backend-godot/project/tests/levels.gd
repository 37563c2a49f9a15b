## Levels as they are made in Godot.
extends "suite.gd"


## Drops the character, and holds its ground against Godot's own ray.
func stands_on(what: String) -> void:
	await ticks(2)
	hero.teleport(Vector3(20.2, 20, -0.1))
	await ticks(120)
	var found: Variant = hero.get_character_state().ground
	check(hero.is_on_floor() and hero.position.y > 5, "it is not on " + what)
	if found != null:
		var ends: Array[Vector3] = [found.point + found.normal / 9, found.point - found.normal]
		var ray := PhysicsRayQueryParameters3D.create(ends[0], ends[1], 1, [hero.get_rid()])
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		check(hit.get("position", Vector3.INF).distance_to(found.point) < 0.01, "beside " + what)


func shapes() -> Array[Shape3D]:
	var sphere := SphereShape3D.new()
	sphere.radius = 3
	var capsule := CapsuleShape3D.new()
	capsule.height = 8
	capsule.radius = 3
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 3
	var prism := PrismMesh.new()
	prism.size = Vector3(9, 1, 9)
	var heights := HeightMapShape3D.new()
	heights.map_width = 4
	heights.map_depth = 3
	heights.map_data = [0, 0.1, 0, 0.2, 0, 0.2, 0.1, 0, 0.1, 0, 0.15, 0]
	var meshes: Array[Shape3D] = [prism.create_convex_shape(), prism.create_trimesh_shape()]
	var all: Array[Shape3D] = [box(6, 1, 6), sphere, capsule, cylinder, heights]
	return all + meshes


func test_every_shape_turned_and_scaled() -> void:
	for shape in shapes():
		for size: float in [1, 1.5]:
			var body := add(StaticBody3D.new(), shape, Vector3(20, 10, 0))
			body.rotation = Vector3(0.05, 0.7, -0.05)
			body.scale = Vector3.ONE * size
			body.get_child(0).position.y = 1
			body.get_child(0).scale = Vector3.ONE * size
			await stands_on("%s at %s" % [shape, size])
			body.free()


func test_a_stretched_box_and_a_mirrored_mesh() -> void:
	var slab := add(StaticBody3D.new(), box(1, 1, 1), Vector3(20, 10, 0))
	slab.scale = Vector3(8, 3, 5)
	await stands_on("a stretched box")
	near(hero.position.y, 11.5, 0.001)
	slab.get_child(0).shape = BoxMesh.new().create_trimesh_shape()
	slab.scale = Vector3(-8, 1, 5)
	near((await walk(Vector3.ZERO, 60)).y, 10.5, 0.001)


func test_a_world_boundary() -> void:
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3(0.1, 1, 0).normalized(), 2)
	add(StaticBody3D.new(), boundary, Vector3(20, 10, 0))
	await stands_on("a boundary")


func test_shapes_that_change() -> void:
	var shape := box(9, 2, 9)
	var body := add(StaticBody3D.new(), shape, Vector3(0, 5, 0))
	hero.teleport(Vector3(0, 6, 0))
	near((await walk(Vector3.ZERO, 30)).y, 6, 0.001)
	shape.size.y = 1
	near((await walk(Vector3.ZERO, 60)).y, 5.5, 0.001)
	var mesh := ConcavePolygonShape3D.new()
	body.get_child(0).shape = mesh
	for y: float in [0, -1]:
		mesh.set_faces([Vector3(-9, y, -9), Vector3(9, y, -9), Vector3(0, y, 9)])
		near((await walk(Vector3.ZERO, 60)).y, 5 + y, 0.001)
	body.get_child(0).disabled = true
	near((await walk(Vector3.ZERO, 90)).y, 0, 0.001)


func test_csg_with_a_door_that_moves() -> void:
	var wall := CSGBox3D.new()
	var door := CSGBox3D.new()
	wall.use_collision = true
	wall.size = Vector3(1, 8, 20)
	wall.position.x = 3
	door.operation = CSGShape3D.OPERATION_SUBTRACTION
	door.size = Vector3(2, 6, 1.2)
	door.position.z = 5
	wall.add_child(door)
	add_child(wall)
	near((await walk(Vector3.RIGHT, 60)).x, 2.1, 0.01)
	check(hero.get_blocked_by().body == wall and hero.is_on_wall())
	door.position.z = 0
	check((await walk(Vector3.RIGHT, 60)).x > 6)


func test_a_grid_map_that_is_dug_out() -> void:
	var grid := GridMap.new()
	grid.cell_size = Vector3(1, 0.25, 1)
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box(1, 0.25, 1), Transform3D.IDENTITY])
	for x in range(1, 24):
		for z in range(-6, 6):
			grid.set_cell_item(Vector3i(x, mini(x - 1, 7), z), 0)
	add_child(grid)
	await ticks(2)
	near(await walk(Vector3.RIGHT, 240), Vector3(20, 2, 0), 0.05)
	for x in range(19, 21):
		for z in range(-1, 1):
			grid.set_cell_item(Vector3i(x, 7, z), GridMap.INVALID_CELL_ITEM)
	near((await walk(Vector3.ZERO, 60)).y, 0, 0.001)
	grid.clear()
	await ticks(2)


func test_a_gltf_scene_with_collision_made_for_it() -> void:
	var source := Node3D.new()
	var slab := MeshInstance3D.new()
	slab.mesh = BoxMesh.new()
	slab.transform = Transform3D(Basis.from_scale(Vector3(900, 100, 600)), Vector3(2000, 900, 0))
	source.scale = Vector3.ONE / 100
	source.add_child(slab)
	var document := GLTFDocument.new()
	var states: Array[GLTFState] = [GLTFState.new(), GLTFState.new()]
	document.append_from_scene(source, states[0])
	document.append_from_buffer(document.generate_buffer(states[0]), "", states[1])
	source.free()
	var level := document.generate_scene(states[1])
	add_child(level)
	for mesh: MeshInstance3D in level.find_children("*", "MeshInstance3D"):
		mesh.create_trimesh_collision()
	await stands_on("a scene in centimetres")
	near(hero.position.y, 9.5, 0.001)


func test_water_and_a_ladder() -> void:
	hero.config.swim_enabled = true
	hero.config.ladder_enabled = true
	var ladder := add(Area3D.new(), box(0.2, 9, 1), Vector3(2, 4.5, 0))
	ladder.collision_layer = 0
	mark(ladder, SurefootCharacter3D.MARK_LADDER)
	check((await walk(Vector3.RIGHT, 90)).y > 1.5 and hero.get_mode() == hero.MODE_LADDER)
	mark(add(Area3D.new(), box(9, 5, 9), Vector3(-20, 2.5, 0)), SurefootCharacter3D.MARK_WATER)
	hero.teleport(Vector3(-20, 6, 0))
	near((await walk(Vector3.ZERO, 240)).y, 3.6, 0.3)
	check(hero.get_mode() == hero.MODE_SWIM)


func test_a_one_way_platform_and_a_belt() -> void:
	var deck := add(StaticBody3D.new(), box(20, 0.1, 4), Vector3(0, 2.2, 0))
	mark(deck, SurefootCharacter3D.MARK_ONE_WAY)
	await ticks(2)
	hero.launch(Vector3(0, 8, 0))
	near((await walk(Vector3.ZERO, 120)).y, 2.25, 0.001)
	deck.constant_linear_velocity = Vector3(2, 0, 0)
	near((await walk(Vector3.ZERO, 60)).x, 2, 0.05)
	hero.input.drop_down = true
	near((await walk(Vector3.ZERO, 90)).y, 0, 0.001)


func test_a_planet() -> void:
	var center := Vector3(0, 100, 0)
	var spheres: Array[SphereShape3D] = [SphereShape3D.new(), SphereShape3D.new()]
	spheres[0].radius = 8
	spheres[1].radius = 20
	add(StaticBody3D.new(), spheres[0], center)
	var pull: Area3D = add(Area3D.new(), spheres[1], center)
	pull.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	pull.gravity_point = true
	pull.gravity_point_center = Vector3.ZERO
	hero.teleport(center + Vector3(0, 8, 0))
	var lowest := INF
	for tick in 600:
		lowest = minf(lowest, (await walk(-hero.global_basis.z, 1)).y)
		near(hero.position.distance_to(center), 8, 0.02)
	near(lowest, 92, 0.1)
