// The constraints on characters. ammo.js cannot be asked for them, so this stands in front of the calls that add and remove one.

import type Ammo from "ammojs-typed";

import { intercept } from "../intercept.js";
import { IDENTITY } from "../vector.js";
import type { Setting } from "./capsule.js";
import { endsOf } from "./memory.js";

interface Joint {
  /** The addresses of its bodies. */
  ends: number[];
  hasContacts: boolean;
}

export class Joints {
  /** By the address of each of their bodies, and then by their own. */
  private readonly joints = new Map<number, Map<number, Joint>>();
  private readonly undo: (() => void)[];

  constructor(private readonly setting: Setting) {
    const { ammo, world } = setting;
    this.undo = [
      intercept(world, "addConstraint", (add, constraint, hasNoContacts) => {
        const joint = { ends: endsOf(ammo, constraint), hasContacts: !hasNoContacts };
        for (const end of joint.ends)
          this.joints.set(
            end,
            (this.joints.get(end) ?? new Map<number, Joint>()).set(ammo.getPointer(constraint), joint),
          );
        add(constraint, hasNoContacts);
      }),
      intercept(world, "removeConstraint", (remove, constraint) => {
        for (const end of endsOf(ammo, constraint)) {
          this.joints.get(end)?.delete(ammo.getPointer(constraint));
          if (this.joints.get(end)?.size === 0) this.joints.delete(end);
        }
        remove(constraint);
      }),
    ];
  }

  holds(address: number): boolean {
    return this.joints.has(address);
  }

  /** Whether a constraint has turned off the contacts between two bodies. */
  ties(own: number, other: number): boolean {
    const joints = this.joints.get(own);
    return (
      joints !== undefined && [...joints.values()].some(({ ends, hasContacts }) => !hasContacts && ends.includes(other))
    );
  }

  /** Keeps the solver off a pair by a constraint that holds nothing. It returns a function that ends that. */
  part(own: Ammo.btRigidBody, other: Ammo.btRigidBody): () => void {
    const { ammo, world, scratch } = this.setting;
    const frame = scratch.transform(IDENTITY);
    const joint = new ammo.btGeneric6DofConstraint(own, other, frame, frame, true);
    // A lower limit above the upper one frees an axis.
    joint.setLinearLowerLimit(scratch.vector([1, 1, 1]));
    joint.setLinearUpperLimit(scratch.vector([-1, -1, -1]));
    world.addConstraint(joint, true);
    return () => {
      world.removeConstraint(joint);
      ammo.destroy(joint);
    };
  }

  destroy(): void {
    for (const undo of this.undo) undo();
  }
}
