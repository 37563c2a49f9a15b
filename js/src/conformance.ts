// The conformance kit's rules, for a backend of your own. They need no `init`, unless the backend does.

import type { Backend, BodyId, Mark } from "./backend.js";
import { Bridge } from "./bridge.js";
import { RULES } from "./generated.js";
import { Module } from "./module.js";
import type { Source } from "./module.js";
import type { Quat, Vec3 } from "./vector.js";

export { RULES };

export interface Mesh {
  vertices: Vec3[];
  triangles: Vec3[];
}

/** One of these. Boxes are given by their half extents. */
export interface Shape {
  box?: Vec3;
  ball?: number;
  mesh?: Mesh;
  /** Bodies pass through it from behind. */
  oneSidedMesh?: Mesh;
  /** Rows along Z of heights along X, over a rectangle of this `size` about the origin. */
  heightfield?: { heights: number[][]; size: [number, number] };
  /** The rounding is within its size. */
  roundBox?: { size: Vec3; radius: number };
  hull?: Vec3[];
  cylinder?: { radius: number; halfHeight: number };
  voxels?: { size: Vec3; cells: Vec3[] };
  compound?: { at: Vec3; shape: Shape }[];
  withMargin?: { shape: Shape; margin: number };
}

/** A body with one shape and no damping. One that is `filtered` collides with no character. */
export interface Prop extends Shape {
  at: Vec3;
  rotation?: Quat;
  kind?: "static" | "sensor" | "filtered" | "kinematic" | "dynamic";
  friction?: number;
  restitution?: number;
  mass?: number;
  velocity?: Vec3;
  mark?: Mark;
  /** 0, 1 or 2: a dynamic body only turns about the X, Y or Z axis. */
  hinge?: number;
}

/** A world of your engine for one rule. */
export interface TestWorld {
  backend: Backend;
  /** Adds a body that casts see at once. Returns nothing for a shape that the engine lacks. */
  add(prop: Prop): BodyId | undefined;
  /** Sets a kinematic body's velocity and spin, which hold until they are set again. */
  setMotion(body: BodyId, velocity: Vec3, spin: Vec3): void;
  destroy?(): void;
}

export interface Verdict {
  rule: (typeof RULES)[number];
  /** A rule is skipped if it needs an optional method or a shape that the backend lacks. */
  outcome: "passed" | "skipped" | "failed";
  /** What was expected and seen, and the likely cause. */
  reason: string;
}

/** Checks each rule on a new world from `makeWorld`. A broken one often breaks those after it. */
export async function checkBackend(makeWorld: (gravity: Vec3) => TestWorld, source?: Source): Promise<Verdict[]> {
  const kit = await Module.load<"check">(source ?? new URL("./kit.wasm", import.meta.url));
  return RULES.map((rule, index) => {
    let world: TestWorld | undefined;
    const bridge = new Bridge({} as Backend, {
      add(slots) {
        if (!slots.flag()) {
          world = makeWorld(slots.vector());
          bridge.backend = world.backend;
          return false;
        }
        const body = world?.add(JSON.parse(slots.text()) as Prop);
        return body !== undefined && Boolean(slots.start().put(body));
      },
      setMotion: (slots) => Boolean(world?.setMotion(slots.number(), slots.vector(), slots.vector())),
    });
    kit.bridge = bridge;
    kit.exports.check(index);
    const [outcome, bytes] = [kit.slots.start().oneOf(["passed", "skipped", "failed"] as const), kit.slots.number()];
    const [reason, thrown] = [new TextDecoder().decode(kit.take(bytes)), bridge.takeThrown()];
    world?.destroy?.();
    if (thrown && (outcome === "failed" || !world))
      return { rule, outcome: "failed", reason: `${reason}\n  it threw: ${String(thrown.cause)}` };
    return { rule, outcome, reason };
  });
}
