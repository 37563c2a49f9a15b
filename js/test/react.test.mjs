// The React components in the real `<Physics>`, with no renderer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { advance, createRoot, extend, useFrame } from "@react-three/fiber";
import * as R from "@react-three/rapier";
import { Suspense, createElement as h, useEffect, useRef } from "react";
import { unstable_IdlePriority, unstable_scheduleCallback } from "scheduler";
import * as THREE from "three";

import { preset } from "../dist/index.js";
import { CharacterController, SurfaceMark, useBackend } from "../dist/react/index.js";
import { near } from "./near.mjs";

// Nothing has loaded the WebAssembly yet.
const PLATFORMER = preset("platformer");

extend(THREE);
Object.assign(globalThis, { requestAnimationFrame: () => 0, cancelAnimationFrame() {} });
console.warn = () => {};

const NORTH = { movement: [0, 0, -1] };
const box = (args, position) => h("mesh", { position }, h("boxGeometry", { args }));
const fixed = (args, position, props) => h(R.RigidBody, { type: "fixed", ...props }, box(args, position));
const floor = () => fixed([90, 1, 90], [0, -0.5, 0], { name: "floor" });

/** `children(game)` gives what is in `<Physics>`, and is asked again by `game.render`. */
async function mount(t, children, physics = {}) {
  const events = { addEventListener() {}, removeEventListener() {} };
  const canvas = { ...events, style: {} };
  const gl = { render() {}, setSize() {}, setPixelRatio() {}, domElement: canvas, shadowMap: {}, xr: events };
  const root = createRoot(canvas);
  await root.configure({ gl, frameloop: "never", size: { width: 9, height: 9, top: 0, left: 0 }, dpr: 1 });
  let [time, store] = [0, undefined];
  const Spy = ({ done }) => {
    [game.physics, game.backend] = [R.useRapier(), useBackend()];
    useEffect(done, [done]);
  };
  const game = {
    character: (props, ...inside) =>
      h(
        CharacterController,
        { ref: (hero) => void (game.hero = hero), ...props },
        h("group", { ref: (model) => void (game.model = model) }),
        ...inside,
      ),
    feet: () => game.hero.pose().feet,
    drawn: () => game.model.getWorldPosition(new THREE.Vector3()),
    async render(changes) {
      Object.assign(game, changes);
      await new Promise(
        (done) => (store = root.render(h(Suspense, null, h(R.Physics, physics, ...children(game), h(Spy, { done }))))),
      );
      // Effects ask for further renders, and this comes after the last of them.
      await new Promise((done) => unstable_scheduleCallback(unstable_IdlePriority, done));
    },
    run(seconds, fps = 60, each = () => {}) {
      for (let frame = 0; frame < Math.round(seconds * fps); frame++)
        each(advance((time += 1 / fps + 1e-9), true, store.getState()));
    },
  };
  t.after(() => root.unmount());
  await game.render();
  return game;
}

for (const by of ["step", "frame"])
  for (const fps of [40, 144])
    test(`at ${fps} fps it rides and jumps on a platform that is mounted later, and moved by the ${by}`, async (t) => {
      function Platform({ game }) {
        const time = useRef(0);
        const move = (dt) =>
          game.deck?.setNextKinematicTranslation({ x: 0, y: 0, z: 3 * Math.max((time.current += dt) - 0.5, 0) });
        R.useBeforePhysicsStep(() => by === "step" && move(1 / 60));
        useFrame((_, elapsed) => by === "frame" && move(elapsed));
        return h(
          R.RigidBody,
          { ref: (deck) => void (game.deck = deck), type: "kinematicPosition" },
          box([4, 0.4, 4], [0, -0.2, 0]),
        );
      }
      const game = await mount(t, (game) => [
        game.character({ input: () => ({ jump: game.jumps }) }),
        h(Platform, { game }),
      ]);
      game.run(2, fps);
      near(game.feet(), game.deck.translation(), 0.02);
      game.jumps = true;
      game.run(0.3, fps);
      assert.ok(game.feet()[1] > 1);
      game.jumps = false;
      game.run(2, fps);
      near(game.feet(), game.deck.translation(), 0.15);
    });

test("both sides hear once of each collision and intersection, with names, data and a manifold", async (t) => {
  const log = [];
  const events = (who) =>
    Object.fromEntries(
      ["onCollisionEnter", "onCollisionExit", "onIntersectionEnter"].map((name) => [
        name,
        ({ other, manifold, flipped }) => {
          const normal = manifold && Math.round(manifold.normal().z * (flipped ? -1 : 1)) + 0;
          if (other.rigidBodyObject.name !== "floor")
            log.push([who, name, other.rigidBodyObject.name, other.rigidBody.userData, normal]);
        },
      ]),
    );
  const game = await mount(t, (game) => [
    floor(),
    game.character({ name: "hero", userData: { team: game.team }, input: () => game.input ?? {}, ...events("hero") }),
    fixed([2, 2, 0.2], [0, 1, -2], {
      name: "gate",
      sensor: true,
      onIntersectionEnter: events("gate").onIntersectionEnter,
    }),
    fixed([6, 3, 1], [0, 1.5, -6], { name: "wall", ...events("wall") }),
  ]);
  await game.render({ input: NORTH, team: 2 });
  game.run(3);
  const at = game.feet();
  await game.render({ team: 2 });
  near(game.feet(), at, 1e-6);
  game.input = { movement: [0, 0, 1] };
  game.run(0.3);
  assert.deepEqual(log.sort(), [
    ["gate", "onIntersectionEnter", "hero", { team: 2 }, undefined],
    ["hero", "onCollisionEnter", "wall", undefined, -1],
    // `<Physics>` says that of every body that leaves a sensor.
    ["hero", "onCollisionExit", "gate", undefined, undefined],
    ["hero", "onCollisionExit", "wall", undefined, undefined],
    ["hero", "onIntersectionEnter", "gate", undefined, undefined],
    ["wall", "onCollisionEnter", "hero", { team: 2 }, -1],
    ["wall", "onCollisionExit", "hero", { team: 2 }, undefined],
  ]);
});

test("a floor that takes the place of another is entered once, and a rollback ends a collision", async (t) => {
  const log = [];
  const note =
    (sign) =>
    ({ other }) =>
      log.push(sign + other.rigidBodyObject.name);
  const game = await mount(t, (game) => [
    fixed([90, 1, 90], [0, -0.5, 0], { key: game.floor, name: game.floor ?? "old" }),
    fixed([6, 3, 1], [0, 1.5, -3], { name: "wall" }),
    game.character({ input: () => game.input ?? {}, onCollisionEnter: note("+"), onCollisionExit: note("-") }),
  ]);
  game.run(0.5);
  await game.render({ floor: "new" });
  game.run(1, 60, () => near(game.feet(), [0, 0, 0], 1e-3));
  const [bytes, saved] = [game.physics.world.takeSnapshot(), game.hero.snapshot()];
  game.input = NORTH;
  game.run(1);
  game.physics.setWorld(game.physics.rapier.World.restoreSnapshot(bytes));
  game.hero.restore(saved);
  game.run(1);
  assert.deepEqual(log, ["+old", "+new", "+wall", "-wall", "+wall"]);
});

test("it keeps its place on a platform that each render puts back to where it is drawn", async (t) => {
  function Platform({ game }) {
    R.useBeforePhysicsStep(() =>
      game.deck.setNextKinematicTranslation({ x: (game.x = (game.x ?? 0) + 0.03), y: 0, z: 0 }),
    );
    return h(
      R.RigidBody,
      { ref: (deck) => void (game.deck = deck), type: "kinematicPosition", userData: {} },
      box([4, 0.4, 4], [0, -0.2, 0]),
    );
  }
  const game = await mount(t, (game) => [game.character({}), h(Platform, { game })]);
  for (let render = 0; render < 12; render++) await game.render(game.run(0.05));
  near(game.feet(), [game.x, 0, 0]);
});

test("its ref is there for the effects of its parent", async (t) => {
  function Parent({ game }) {
    const hero = useRef(null);
    useEffect(() => void (game.speed = hero.current.config.speed), [game]);
    return h(CharacterController, { ref: hero, config: { speed: 3 } });
  }
  assert.equal((await mount(t, (game) => [h(Parent, { game })])).speed, 3);
});

test("its collision groups apply, and can change", async (t) => {
  const game = await mount(t, (game) => [
    floor(),
    game.character({ input: NORTH, collisionGroups: game.groups }),
    ...[-3, -9].map((z) => fixed([6, 3, 1], [0, 1.5, z], { collisionGroups: R.interactionGroups(2, 1) })),
  ]);
  game.run(1);
  near(game.feet(), [0, 0, -2.1], 0.03);
  await game.render({ groups: R.interactionGroups(0) });
  game.run(0.5);
  await game.render({ groups: undefined });
  game.run(2);
  near(game.feet(), [0, 0, -8.1], 0.03);
});

test("child colliders turn with it, stay on its feet through a new size, and add no mass", async (t) => {
  const game = await mount(t, (game) => [
    floor(),
    game.character(
      { input: { movement: [1, 0, 0] }, config: { mass: 60, capsule: { total_height: game.height ?? 2 } } },
      game.isArmed &&
        h(R.BallCollider, {
          ref: (ball) => void (game.ball = ball),
          sensor: true,
          args: [0.6],
          position: [0, 0.5, -1],
        }),
    ),
  ]);
  for (const changes of [{ isArmed: true }, { height: 1.2 }]) {
    await game.render(changes);
    game.run(1);
    near(game.ball.translation(), [game.feet()[0] + 1, 0.5, 0]);
    near(game.ball.parent().mass(), 60);
    near(game.drawn().y, 0);
  }
});

test("it starts and faces in its parent's axes, and is drawn where it is while that moves", async (t) => {
  const game = await mount(t, (game) => [
    floor(),
    h(
      "group",
      { position: [game.x ?? 4, 0, 0], rotation: [0, -Math.PI / 2, 0], scale: 2 },
      game.character({ position: [1, 0, 0] }),
    ),
  ]);
  await game.render({ x: 9 });
  game.run(0.5);
  near(game.feet(), [4, 0, 2]);
  near(game.drawn(), [4, 0, 2]);
  near(game.model.getWorldDirection(new THREE.Vector3()), [-1, 0, 0]);
});

const BELT = { conveyor: [2, 0, 0] };
const slab = (size) => h(R.CuboidCollider, { args: [size, 0.5, size], position: [0, -0.5, 0] });
for (const [place, marked] of Object.entries({
  "around a collider": (size, mark) => h(SurfaceMark, mark, slab(size)),
  "around a body": (size, mark) => h(SurfaceMark, mark, fixed([40, 1, 40], [0, -0.5, 0], { key: size })),
  "in a body": (size, mark) => h(R.RigidBody, { type: "fixed" }, h(SurfaceMark, mark), slab(size)),
  "around one mesh of a body": (size, mark) =>
    h(
      R.RigidBody,
      { type: "fixed", key: size },
      box([1, 1, 1], [0, 9, 0]),
      h(SurfaceMark, mark, box([40, 1, 40], [0, -0.5, 0])),
      box([1, 1, 1], [0, 7, 0]),
    ),
}))
  test(`a mark ${place} holds when the collider is made anew, and follows its props`, async (t) => {
    const game = await mount(t, (game) => [
      marked(game.size ?? 20, game.mark ?? BELT),
      game.character({ config: { surfaces: {} } }),
    ]);
    for (const [changes, speed] of [
      [{}, 2],
      [{ size: 30 }, 2],
      [{ mark: {} }, 0],
    ]) {
      await game.render(changes);
      game.run(0.5);
      near(game.hero.state.velocity, [speed, 0, 0]);
    }
  });

test("characters wait for a level that comes late, unless they are told not to", async (t) => {
  const game = await mount(t, (game) => [
    game.isLoaded && floor(),
    h(R.RigidBody, null, box([1, 1, 1], [0, -3, 0])),
    h(CharacterController, { position: [0, 1, 0], input: NORTH }),
    game.character({ position: [0, 4, 0], input: NORTH, config: PLATFORMER }),
    h(CharacterController, { position: [5, 0, 0], waitForGround: false, ref: (diver) => void (game.diver = diver) }),
  ]);
  game.run(2);
  near(game.feet(), [0, 4, 0]);
  assert.ok(game.diver.pose().feet[1] < -15);
  await game.render({ isLoaded: true });
  game.run(3);
  assert.ok(Math.abs(game.feet()[1]) < 0.01 && game.feet()[2] < -10, `${game.feet()}`);
});

test("a size with no room waits for that, and the other settings do not", async (t) => {
  const game = await mount(t, (game) => [
    floor(),
    fixed([6, 1, 6], [0, 2, 0]),
    game.character({ input: NORTH, config: game.config ?? { capsule: { total_height: 1.3 } } }),
  ]);
  await game.render({ config: { speed: 2 } });
  game.run(1);
  assert.deepEqual([game.hero.config.speed, game.hero.config.capsule.total_height], [2, 1.3]);
  game.run(1.5);
  near(game.hero.pose().height, 2);
});

test("a paused world that is stepped slowly by hand is drawn moving in each frame", async (t) => {
  const game = await mount(t, (game) => [floor(), game.character({ input: NORTH })], { paused: true });
  const places = [];
  game.run(3, 60, () => (game.physics.step(1 / 60 / 5.5), places.push(game.drawn().z)));
  for (const [frame, z] of places.slice(60).entries()) near((places[frame + 59] - z) * 60 * 5.5, 5, 4.9);
});

test("it goes on in a restored world, and still ignores what it did", async (t) => {
  const game = await mount(t, (game) => [
    floor(),
    game.character({ input: NORTH }),
    fixed([6, 3, 1], [0, 1.5, -4], { ref: (door) => void (game.door = door) }),
  ]);
  game.hero.setIgnored({ body: game.backend().track(game.door) });
  game.run(0.5);
  const { world, rapier, setWorld } = game.physics;
  setWorld(rapier.World.restoreSnapshot(world.takeSnapshot()));
  game.run(1.5);
  near(game.feet(), [0, 0, -10], 0.1);
});

test("it takes its weight off a raft when it is unmounted", async (t) => {
  const game = await mount(t, (game) => [
    floor(),
    h(R.RigidBody, { ref: (raft) => void (game.raft = raft), density: 100 }, box([3, 0.4, 3], [0, 0.2, 0])),
    !game.isGone && game.character({ position: [0, 0.4, 0] }),
  ]);
  game.run(1);
  assert.ok(game.raft.userForce().y < -600);
  await game.render({ isGone: true });
  assert.deepEqual([game.raft.userForce().y, game.physics.world.bodies.len()], [0, 2]);
});
