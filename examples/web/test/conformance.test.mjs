// The conformance kit's rules on each backend.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { checkBackend } from "surefoot/conformance";

import { BACKENDS } from "../build/node.js";
import { NoSuchShape } from "../build/stage.js";

/** The rules that are about shapes which only Rapier has. */
const RAPIERS_OWN = ["margins", "one_sided_meshes"];

/** Those that need a dynamic prop, which the built-in world lacks. */
const WITH_PROPS = ["capsule_mass", "contact_surface", "loads", "surface_body"];

function worldsOf(engine) {
  return (gravity) => {
    const [stage, bodies] = [engine(gravity), new Map()];
    // Bullet moves a platform by its pose, which has to be set for each step.
    const [motions, step] = [new Map(), stage.backend.step.bind(stage.backend)];
    const drive = (id, motion, dt) => stage.drive(bodies.get(id), ...motion, dt);
    stage.backend.step = (dt) => {
      for (const [id, motion] of motions) drive(id, motion, dt);
      step(dt);
      for (const [id, motion] of motions) drive(id, motion, dt);
    };
    return {
      backend: stage.backend,
      add(prop) {
        try {
          const body = stage.add(prop);
          bodies.set(stage.idOf(body), body);
          return stage.idOf(body);
        } catch (error) {
          if (!(error instanceof NoSuchShape)) throw error;
        }
      },
      setMotion: (id, ...motion) => drive(id, motions.set(id, motion).get(id), 1 / 60),
      destroy: () => stage.destroy(),
    };
  };
}

for (const [name, load] of Object.entries(BACKENDS)) {
  const verdicts = await checkBackend(worldsOf(await load()));
  describe(name, () => {
    for (const { rule, outcome, reason } of verdicts)
      if (name === "builtin" ? WITH_PROPS.includes(rule) : RAPIERS_OWN.includes(rule) && !name.startsWith("rapier"))
        test(rule, { skip: reason });
      else test(rule, () => assert.equal(outcome, "passed", reason));
  });
}

test("a backend whose distances are fractions is told so", async () => {
  const makeWorld = worldsOf(await BACKENDS.rapier());
  const verdicts = await checkBackend((gravity) => {
    const world = makeWorld(gravity);
    const backend = {
      bodyState() {},
      castRay: (ray) => ((hit) => hit && { ...hit, distance: hit.distance / ray.length })(world.backend.castRay(ray)),
    };
    return { ...world, backend };
  });
  const { outcome, reason } = verdicts.find(({ rule }) => rule === "ray_distance");
  assert.equal(outcome, "failed");
  assert.match(reason, /likely cause: .*fraction/);
});
