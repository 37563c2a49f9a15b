// Gives colliders the marks of the `<SurfaceMark>`s around them, also when `<Physics>` has made them anew.

import type * as Rapier from "@dimforge/rapier3d-compat";
import type { RapierContext } from "@react-three/rapier";
import type { Mesh, Object3D } from "three";

import type { Mark } from "../backend.js";
import type { RapierBackend } from "../rapier/index.js";

export class MarkedObjects {
  private readonly marks = new Map<Object3D, Mark>();
  /** What this has given, so that a mark from `setMark` stays. */
  private readonly given = new WeakMap<object, Mark>();
  private readonly unchecked = new Set<Rapier.ColliderHandle>();
  private hasChanged = false;

  constructor(
    private readonly backend: RapierBackend,
    private readonly world: Rapier.World,
    private readonly states: RapierContext["colliderStates"],
  ) {}

  noteNew(handle: Rapier.ColliderHandle): void {
    if (this.marks.size > 0) this.unchecked.add(handle);
  }

  set(object: Object3D, mark: Mark | undefined): void {
    if (mark) this.marks.set(object, mark);
    else this.marks.delete(object);
    this.hasChanged = true;
  }

  apply(): void {
    for (const handle of this.hasChanged ? this.states.keys() : this.unchecked) {
      const [state, collider] = [this.states.get(handle), this.world.colliders.get(handle)];
      if (!state || !collider) continue;
      const [mark, known] = [
        this.markOf(meshOf(state.object) ?? state.object),
        this.backend.registry.collider(collider),
      ];
      if (mark === this.given.get(known)) continue;
      this.backend.setMark(collider, mark);
      if (mark) this.given.set(known, mark);
      else this.given.delete(known);
    }
    this.unchecked.clear();
    this.hasChanged = false;
  }

  private markOf(object: Object3D | null): Mark | undefined {
    return object ? (this.marks.get(object) ?? this.markOf(object.parent)) : undefined;
  }
}

/** The mesh that an automatic collider was made of. Those are a body's last children, in the order of its meshes. */
function meshOf(collider: Object3D): Object3D | undefined {
  const [meshes, siblings]: [Object3D[], Object3D[]] = [[], collider.parent?.children ?? []];
  const visit = (object: Object3D): void => {
    if (!object.visible || object.userData["r3RapierType"] === "MeshCollider") return;
    if ((object as Partial<Mesh>).isMesh) meshes.push(object);
    object.children.forEach(visit);
  };
  siblings.forEach(visit);
  return meshes[siblings.indexOf(collider) - (siblings.length - meshes.length)];
}
