import type Ammo from "ammojs-typed";

import type { Transform, Vec3 } from "../vector.js";

/** The loaded ammo.js module. */
export type AmmoModule = typeof Ammo;

export type { Transform as Placement };

export function copy(vector: Ammo.btVector3): Vec3 {
  return [vector.x(), vector.y(), vector.z()];
}

export function placementOf(transform: Ammo.btTransform): Transform {
  const rotation = transform.getRotation();
  return { position: copy(transform.getOrigin()), rotation: [rotation.x(), rotation.y(), rotation.z(), rotation.w()] };
}

/** Ammo's values live outside JavaScript's heap. These few are reused for every call. */
export class Scratch {
  private readonly vectors: [Ammo.btVector3, Ammo.btVector3];
  private readonly transforms: [Ammo.btTransform, Ammo.btTransform];
  private readonly rotation: Ammo.btQuaternion;

  constructor(private readonly ammo: AmmoModule) {
    this.vectors = [new ammo.btVector3(), new ammo.btVector3()];
    this.transforms = [new ammo.btTransform(), new ammo.btTransform()];
    this.rotation = new ammo.btQuaternion(0, 0, 0, 1);
  }

  /** It holds until the same `slot` is used again. */
  vector([x, y, z]: Vec3, slot: 0 | 1 = 0): Ammo.btVector3 {
    this.vectors[slot].setValue(x, y, z);
    return this.vectors[slot];
  }

  transform({ position, rotation }: Transform, slot: 0 | 1 = 0): Ammo.btTransform {
    this.rotation.setValue(...rotation);
    this.transforms[slot].setRotation(this.rotation);
    this.transforms[slot].setOrigin(this.vector(position, slot));
    return this.transforms[slot];
  }

  /** Where a motion state says its body should be. */
  goalOf(state: Ammo.btMotionState): Transform {
    state.getWorldTransform(this.transforms[0]);
    return placementOf(this.transforms[0]);
  }

  destroy(): void {
    for (const value of [...this.vectors, ...this.transforms, this.rotation]) this.ammo.destroy(value);
  }
}
