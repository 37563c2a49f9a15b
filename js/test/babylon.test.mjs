// `surefoot/babylon` in a real scene, with no renderer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as B from "@babylonjs/core";
import HavokPhysics from "@babylonjs/havok";

import { Animator, CharacterController, bodyOf, setMark } from "../dist/babylon/index.js";
import { init, liveBytes } from "../dist/index.js";
import { near } from "./near.mjs";

B.Logger.LogLevels = B.Logger.ErrorLogLevel;
const wasmBinary = readFileSync(new URL("HavokPhysics.wasm", import.meta.resolve("@babylonjs/havok")));
const [havok] = await Promise.all([HavokPhysics({ wasmBinary }), init()]);
const NORTH = { movement: [0, 0, 1] };

function setUp(t, { subStep = 0, gravity = -9.81, isRightHanded = false } = {}) {
  const [engine, plugin] = [new B.NullEngine(), new B.HavokPlugin(true, havok)];
  const scene = Object.assign(new B.Scene(engine), { useRightHandedSystem: isRightHanded });
  t.after(() => engine.dispose());
  scene.enablePhysics(new B.Vector3(0, gravity, 0), plugin);
  scene.getPhysicsEngine().setSubTimeStep(subStep);
  new B.TargetCamera("camera", B.Vector3.Zero(), scene);
  const box = (name, [width, height, depth], at, options) => {
    const mesh = B.CreateBox(name, { width, height, depth }, scene);
    mesh.position.set(...at);
    return new B.PhysicsAggregate(mesh, B.PhysicsShapeType.BOX, options).body;
  };
  const run = (seconds, fps = 60, each = () => {}) => {
    engine.getDeltaTime = () => 1000 / fps;
    // Animations keep a clock of their own, which the first frame only starts.
    scene.animate = () => {
      scene._animate(1000 / fps);
      scene.onAfterAnimationsObservable.notifyObservers(scene);
      scene._advancePhysicsEngineStep(1000 / fps);
    };
    for (let frame = 0; frame < Math.round(seconds * fps); frame++) each(1 / fps, scene.render());
  };
  const floor = box("floor", [90, 1, 90], [0, -0.5, 0]);
  return { scene, plugin, box, run, floor, node: new B.TransformNode("hero", scene) };
}

for (const [kind, make, height] of [
  ["a bare node", ({ node }) => node, 0],
  [
    "a mesh",
    ({ scene }) =>
      B.CreateCapsule("hero", { height: 2, radius: 0.4 }, scene).setAbsolutePosition(new B.Vector3(0, 1, 0)),
    1,
  ],
  ["a body", ({ box }) => box("hero", [1, 1.6, 1], [0, 0.8, 0], { mass: 3 }), 0.8],
])
  for (const [subStep, fps] of [
    [0, 60],
    [0, 144],
    [1000 / 60, 144],
    [1000 / 120, 50],
  ])
    test(`${kind} walks at an even pace at ${fps} fps with sub-steps of ${subStep.toFixed()} ms, and faces its way`, (t) => {
      const game = setUp(t, { subStep });
      const hero = new CharacterController(make(game), { speed: 4 });
      near(hero.character.state.facing, [0, 0, 1]);
      hero.input = { movement: new B.Vector3(1, 0, 0) };
      game.run(1, fps);
      let last = hero.node.position.x;
      game.run(1, fps, () => {
        near((hero.node.position.x - last) * fps, 4, 0.05);
        last = hero.node.position.x;
      });
      near(hero.node.position, [8, height, 0], 0.1);
      near(hero.node.computeWorldMatrix(true) && hero.node.getDirection(B.Axis.Z), [1, 0, 0]);
    });

test("a glTF's mirrored root under a turned parent faces its way", (t) => {
  const { scene, node, run } = setUp(t);
  node.parent = new B.TransformNode("parent", scene);
  node.parent.rotation.y = Math.PI / 2;
  node.parent.position.x = 3;
  [node.rotationQuaternion, node.scaling.z] = [new B.Quaternion(0, 1, 0, 0), -1];
  const hero = Object.assign(new CharacterController(node), { input: NORTH });
  near(hero.character.state.facing, [1, 0, 0]);
  run(1);
  near(node.computeWorldMatrix(true).getTranslation(), [3, 0, 5], 0.1);
  near(node.getDirection(B.Axis.Z), [0, 0, 1]);
});

test("triggers, rays, collisions and touches name its body", (t) => {
  const { scene, plugin, box, node, run, floor } = setUp(t);
  const [gate, wall, log] = [box("gate", [2, 2, 0.2], [0, 1, 2]), box("wall", [6, 3, 1], [0, 1.5, 6]), []];
  gate.shape.isTrigger = true;
  const hero = Object.assign(new CharacterController(node), { input: NORTH });
  const names = (...bodies) =>
    bodies
      .map((body) => body.transformNode.name)
      .sort()
      .join();
  plugin.onTriggerCollisionObservable.add(({ type, collider, collidedAgainst }) =>
    log.push([type, names(collider, collidedAgainst)]),
  );
  wall.setCollisionCallbackEnabled(true);
  wall
    .getCollisionObservable()
    .add(({ type, collidedAgainst }) => type === "COLLISION_STARTED" && log.push([type, names(collidedAgainst)]));
  hero.onTouchObservable.add(({ began, kind, body }) => log.push([began, kind, names(body)]));
  wall.getCollisionEndedObservable().add(({ type, collidedAgainst }) => log.push([type, names(collidedAgainst)]));
  run(2);
  hero.input = { movement: [0, 0, -0.1] };
  run(0.5);
  assert.deepEqual(log.sort(), [
    ["COLLISION_FINISHED", "hero"],
    ["COLLISION_STARTED", "hero"],
    ["TRIGGER_ENTERED", "gate,hero"],
    ["TRIGGER_EXITED", "gate,hero"],
    [false, "wall", "wall"],
    [true, "ground", "floor"],
    [true, "wall", "wall"],
  ]);
  assert.equal(scene.getPhysicsEngine().raycast(new B.Vector3(-3, 1, 5.1), new B.Vector3(3, 1, 5.1)).body, hero.body);
  assert.equal(bodyOf(scene, hero.character.state.ground.body), floor);
});

for (const how of ["TELEPORT", "ACTION", "target", "velocity"])
  for (const [subStep, fps] of [
    [0, 90],
    [1000 / 60, 144],
  ])
    test(`with sub-steps of ${subStep.toFixed()} ms it rides and jumps on a platform that is moved by ${how}`, (t) => {
      const { box, node, run } = setUp(t, { subStep });
      const deck = box("deck", [4, 0.4, 4], [0, 2.8, 0]);
      deck.setMotionType(B.PhysicsMotionType.ANIMATED);
      if (how in B.PhysicsPrestepType) deck.setPrestepType(B.PhysicsPrestepType[how]);
      node.position.y = 3;
      const hero = new CharacterController(node);
      let x = 0;
      const move = (elapsed) => {
        x += 2.5 * elapsed;
        if (how === "velocity") deck.setLinearVelocity(new B.Vector3(2.5, 0, 0));
        else if (how === "target") deck.setTargetTransform(new B.Vector3(x, 2.8, 0), B.Quaternion.Identity());
        else deck.transformNode.setAbsolutePosition(new B.Vector3(x, 2.8, 0)).computeWorldMatrix(true);
      };
      run(0.5, fps);
      run(2, fps, move);
      near(hero.character.pose().feet, [x, 3, 0], 0.08);
      hero.input = { jump: true };
      run(0.3, fps, move);
      assert.ok(node.position.y > 4);
      hero.input = {};
      run(2, fps, move);
      near(hero.character.pose().feet, [x, 3, 0], 0.2);
    });

test("a ball that strikes it is heard of once, and so is the ball's bounce on the floor", (t) => {
  const { plugin, box, node, run } = setUp(t);
  const [ball, log] = [box("ball", [0.2, 0.2, 0.2], [0, 1.3, 2], { mass: 1, restitution: 0.5 }), []];
  new CharacterController(node);
  ball.setLinearVelocity(new B.Vector3(0, 0, -12));
  ball.setCollisionCallbackEnabled(true);
  plugin.onCollisionObservable.add(({ type, collider, collidedAgainst }) => {
    if (type === "COLLISION_STARTED") log.push((collider === ball ? collidedAgainst : collider).transformNode.name);
  });
  run(0.7);
  assert.match(log.join(), /^hero(,floor)+$/);
});

for (const subStep of [0, 1000 / 60])
  for (const when of ["onAfterAnimationsObservable", "onBeforeRenderObservable"])
    test(`a jump keeps the speed of a platform that is moved ${when} in uneven frames, with sub-steps of ${subStep.toFixed()} ms`, (t) => {
      const { scene, box, node, run } = setUp(t, { subStep });
      const deck = box("deck", [9, 0.4, 4], [0, 2.8, 0]);
      deck.setMotionType(B.PhysicsMotionType.ANIMATED);
      deck.disablePreStep = false;
      node.position.y = 3;
      const hero = new CharacterController(node);
      run(0.2);
      scene[when].add(() => (deck.transformNode.position.x += 0.004 * scene.deltaTime));
      const play = (frames) =>
        Array.from({ length: frames }, (_, frame) => [60, 57, 31, 64, 90][frame % 5]).forEach((fps) =>
          run(1 / fps, fps),
        );
      for (const frames of [41, 42, 43, 44]) {
        play(frames);
        hero.input = { jump: true };
        play(10);
        near(hero.character.state.velocity[0], 4, 0.02);
        hero.input = {};
        play(70);
      }
    });

for (const how of ["a parent", "a velocity"])
  test(`a disabled character is carried by ${how} as a seat, and then walks on`, (t) => {
    const { scene, node, run } = setUp(t);
    const [hero, car] = [new CharacterController(node), new B.TransformNode("car", scene)];
    run(0.2);
    hero.character.disable();
    hero.body.setMotionType(B.PhysicsMotionType.ANIMATED);
    if (how === "a parent") [node.parent, hero.body.disablePreStep] = [car, false];
    else hero.body.setLinearVelocity(new B.Vector3(2, 0, 0));
    run(1, 60, (elapsed) => (car.position.x += 2 * elapsed));
    near(node.computeWorldMatrix(true).getTranslation(), [2, 0, 0], 0.04);
    near(hero.character.pose().feet, [2, 0, 0], 0.04);
    hero.body.setLinearVelocity(B.Vector3.Zero());
    node.setParent(null);
    hero.character.resume();
    hero.input = NORTH;
    run(1);
    near(node.position, [2, 0, 5], 0.1);
  });

test("small writes to its node keep its jump, a turn of it is its facing, and a pivot does not lift it", (t) => {
  const { scene, run } = setUp(t);
  const mesh = B.CreateBox("hero", {}, scene);
  mesh.setPivotPoint(new B.Vector3(0, -0.5, 0));
  [mesh.scaling.y, mesh.position.y] = [1.8, 0.5];
  const hero = new CharacterController(mesh);
  run(0.2);
  near(mesh.computeWorldMatrix(true) && mesh.getBoundingInfo().boundingBox.minimumWorld.y, 0);
  mesh.rotate(B.Axis.Y, Math.PI / 2);
  hero.input = { jump: true };
  run(0.5, 60, () => (mesh.position.z += 0.01));
  near(hero.character.pose().feet, [0, 1.52, 0.29], 0.03);
  near(hero.character.state.facing, [1, 0, 0]);
});

test("it falls through a floor whose mask is cleared under it", (t) => {
  const { node, run, box } = setUp(t);
  const trapdoor = box("trapdoor", [3, 1, 3], [0, 3.5, 0]);
  node.position.y = 4;
  new CharacterController(node);
  run(0.5);
  trapdoor.shape.filterCollideMask = 0;
  run(1.5);
  near(node.position.y, 0);
});

test("it falls by the scene's gravity, and a written position is a teleport", (t) => {
  const { node, run } = setUp(t, { gravity: -4 });
  const hero = new CharacterController(node);
  hero.body.disablePreStep = false;
  run(0.2);
  node.position.set(7, 10, 0);
  run(1);
  near(node.position, [7, 8, 0], 0.05);
});

test("marks, masks and ignoring take Babylon.js's own objects", (t) => {
  const { box, node, run, floor } = setUp(t);
  const [first, second] = [3, 6, 12].map((z) => box("wall", [60, 3, 1], [0, 1.5, z]));
  setMark(floor, { conveyor: new B.Vector3(1, 0, 0) });
  second.shape.filterMembershipMask = 4;
  const hero = Object.assign(new CharacterController(node, { surfaces: {} }), { input: NORTH });
  hero.setIgnored(first);
  hero.body.shape.filterCollideMask = ~4;
  run(3);
  near(node.position, [3, 0, 11.1], 0.1);
});

for (const ending of ["controller", "body", "node", "scene", "physics"])
  test(`disposing of the ${ending}, from an observer too, leaves nothing behind`, (t) => {
    const before = liveBytes();
    const { scene, node, run } = setUp(t);
    const hero = Object.assign(new CharacterController(node), { input: { jump: true } });
    const end = {
      controller: hero,
      body: hero.body,
      node,
      scene,
      physics: { dispose: () => scene.disablePhysicsEngine() },
    }[ending];
    let events = 0;
    hero.onEventObservable.add(() => events++ === 0 && end.dispose());
    for (let frame = 0; frame < 30 && !scene.isDisposed; frame++) scene._advancePhysicsEngineStep(16);
    if (!scene.isDisposed) run(0.1);
    assert.throws(() => hero.character.pose(), /destroyed/);
    scene.dispose();
    assert.equal(liveBytes(), before);
  });

test("a refused controller leaves its node as it was", (t) => {
  const { scene, node } = setUp(t);
  assert.throws(() => new CharacterController(node, { sped: 1 }), /unknown field `sped`/);
  assert.equal(node.physicsBody, null);
  new CharacterController(node);
  assert.throws(() => new CharacterController(node), /has a controller already/);
  assert.throws(
    () => new CharacterController(new B.TransformNode("", new B.Scene(scene.getEngine()))),
    /enablePhysics/,
  );
});

test("the animator plays the groups that fit, fires their events, and gives way to the game's own", (t) => {
  const { scene, node, run } = setUp(t);
  const limb = new B.TransformNode("limb", scene);
  const groups = Object.entries({ Idle: 10, Run: 20, Fall: 30 }).map(([name, value]) => {
    const [animation, group] = [
      new B.Animation(name, "position", 60, B.Animation.ANIMATIONTYPE_VECTOR3),
      new B.AnimationGroup(name, scene),
    ];
    animation.setKeys([0, 60].map((frame) => ({ frame, value: new B.Vector3(value, frame / 60, 0) })));
    group.addTargetedAnimation(animation, limb);
    return group;
  });
  const hero = new CharacterController(node);
  let steps = 0;
  groups[0].targetedAnimations[0].animation.addEvent(new B.AnimationEvent(15, () => steps++));
  new Animator(hero, groups);
  run(0.5);
  near(limb.position, [10, 0.5, 0], 0.1);
  for (const [input, x] of [
    [NORTH, 20],
    [{ jump: true }, 30],
  ]) {
    hero.input = input;
    run(0.4);
    near(limb.position.x, x);
  }
  hero.input = {};
  run(3);
  groups[1].play(false);
  run(0.5);
  near(limb.position.x, 20);
  run(1);
  near(limb.position.x, 10);
  assert.ok(steps >= 3 && steps <= 4, `${steps} events`);
});
