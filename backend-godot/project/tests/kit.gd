## Runs the conformance kit, which is in the library only with its feature `kit`.
extends SceneTree


func _initialize() -> void:
	root.add_child(ClassDB.instantiate("SurefootKit") as Node)
