// The clip blender, the orbit camera and the parts for three.js. The devices are tested in the examples' pages.

import assert from "node:assert/strict";
import { test } from "node:test";

import RAPIER from "@dimforge/rapier3d-compat";
import * as THREE from "three";

import { Character, init } from "../dist/index.js";
import { ClipBlender, OrbitCamera } from "../dist/player/index.js";
import { RapierBackend } from "../dist/rapier/index.js";
import { Figure, trianglesOf } from "../dist/three/index.js";
import { near } from "./near.mjs";

await Promise.all([RAPIER.init(), init()]);
const DT = 1 / 60;

const blenderOf = (names, options) =>
  new ClipBlender(
    names.map((name) => ({ name, duration: 0.6 + name.length / 10 })),
    options,
  );
const moving = (speed, changes) => ({
  mode: "ground",
  jumpState: "grounded",
  airTime: 0,
  timeScale: 1,
  relativeVelocity: [speed, 0, 0],
  ...changes,
});

function settle(blender, state, seconds = 0.5) {
  for (let frame = 0; frame < seconds * 60; frame++)
    near(
      blender.update(state, DT).reduce((sum, { weight }) => sum + weight, 0),
      1,
      1e-9,
    );
  return blender.playbacks.map(({ weight }) => Math.round(weight * 100));
}

function heroOnFloor() {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(40, 0.5, 40).setTranslation(0, -0.5, 0));
  const hero = new Character(new RapierBackend(RAPIER, world), [0, 0, 0]);
  return { hero, tick: (input) => [hero.update(input, DT), world.step(), hero.sync()] };
}

test("clips get their roles from names as packs have them", () => {
  for (const [names, roles] of [
    [
      "2H_Melee_Idle Idle Walking_Backwards Walking_A Running_Strafe_Left Running_A Jump_Start Jump_Idle Jump_Land Dodge_Left Dodge_Forward",
      {
        idle: "Idle",
        walk: "Walking_A",
        run: "Running_A",
        fall: "Jump_Idle",
        land: "Jump_Land",
        dash: "Dodge_Forward",
      },
    ],
    [
      "Rig|Idle_Loop Rig|Jog_Fwd_Loop Rig|Crouch_Fwd_Loop Rig|Crouch_Idle_Loop Rig|Swim_Idle_Loop Rig|Swim_Fwd_Loop",
      {
        idle: "Rig|Idle_Loop",
        run: "Rig|Jog_Fwd_Loop",
        crouchWalk: "Rig|Crouch_Fwd_Loop",
        crouch: "Rig|Crouch_Idle_Loop",
        tread: "Rig|Swim_Idle_Loop",
        swim: "Rig|Swim_Fwd_Loop",
      },
    ],
    ["TPose wallRun WallSlide FallingIdle", { wallRun: "wallRun", wallSlide: "WallSlide", fall: "FallingIdle" }],
  ])
    assert.deepEqual(blenderOf(names.split(" ")).roles, roles);
  assert.deepEqual(blenderOf(["Take 1", "Idle"], { clips: { run: "Take 1", idle: null } }).roles, { run: "Take 1" });
  assert.throws(() => blenderOf(["Idle"], { clips: { run: "Run" } }), /'Run', but must be one of the model's: Idle/);
  assert.throws(() => blenderOf(["Idle"], { clips: { jog: "Idle" } }), /unknown role `jog`/);
  assert.throws(() => blenderOf(["Idle"], { runSpeed: -1 }), /runSpeed is -1/);
});

test("gaits blend by speed and stay in step, and a missing clip has a stand-in", () => {
  const blender = blenderOf(["Idle", "Walking", "Run", "Jump"]);
  assert.deepEqual(settle(blender, moving(0)), [100, 0, 0, 0]);
  assert.deepEqual(settle(blender, moving(1.5)), [0, 100, 0, 0]);
  assert.deepEqual(settle(blender, moving(2.25)), [0, 50, 50, 0]);
  near(blender.playbacks[1].time / 1.3, blender.playbacks[2].time / 0.9, 1e-9);
  assert.deepEqual(settle(blender, moving(9)), [0, 0, 100, 0]);
  assert.deepEqual(settle(blender, moving(9, { mode: "air", jumpState: "falling", airTime: 0.05 })), [0, 0, 100, 0]);
  assert.deepEqual(settle(blender, moving(0, { mode: "hang" })), [0, 0, 0, 100]);
});

test("a landing and a clip of the game's play once, and a hit-stop holds the time", () => {
  const blender = blenderOf(["Idle", "Fall", "Land", "Chop"]);
  settle(blender, moving(0, { mode: "air", jumpState: "falling", airTime: 1 }));
  assert.deepEqual(
    [settle(blender, moving(0), 0.3), settle(blender, moving(0), 1)],
    [
      [0, 0, 100, 0],
      [100, 0, 0, 0],
    ],
  );
  blender.play("Chop");
  assert.deepEqual(
    [settle(blender, moving(0), 0.3), settle(blender, moving(0, { timeScale: 0 }), 3)],
    [
      [0, 0, 0, 100],
      [0, 0, 0, 100],
    ],
  );
  assert.deepEqual(settle(blender, moving(0), 1), [100, 0, 0, 0]);
});

test("the orbit camera stays out of the floor, and turns right in either handedness", () => {
  for (const isLeftHanded of [false, true]) {
    const { hero } = heroOnFloor();
    const orbit = new OrbitCamera(hero, { pitch: 0 }, isLeftHanded);
    near(orbit.view.position, [0, 1.6, 5]);
    orbit.turn({ right: Math.PI / 2, up: 0, zoom: 1 });
    near(orbit.update(hero.pose(), DT).forward, [isLeftHanded ? -1 : 1, 0, 0]);
    for (let degrees = 0; degrees < 120; degrees++) {
      orbit.turn({ right: 0, up: Math.PI / 180, zoom: 1 });
      assert.ok(orbit.update(hero.pose(), DT).position[1] > 0.1);
    }
  }
});

test("the orbit camera keeps its heading all the way round a planet", () => {
  const { hero } = heroOnFloor();
  const orbit = new OrbitCamera(hero, { distance: 0, pitch: 0 });
  for (let angle = 0; angle < 7; angle += 0.1) {
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    near(orbit.update({ ...hero.pose(), up: [0, cos, -sin] }, DT).forward, [0, -sin, -cos]);
  }
});

test("a figure turns a glTF's front to its way, and plays its own copy", () => {
  const { hero, tick } = heroOnFloor();
  const scene = new THREE.Group().add(Object.assign(new THREE.Object3D(), { name: "nose" }));
  const clip = (name, y) =>
    new THREE.AnimationClip(name, 1, [new THREE.VectorKeyframeTrack("nose.position", [0], [0, y, 1])]);
  const figure = new Figure({ scene, animations: [clip("Idle", 1), clip("Run", 2)] });
  new THREE.Group().translateX(9).rotateY(1).add(figure.object);
  for (const [input, nose] of [
    [{}, [0, 1, -1]],
    [{ movement: [1, 0, 0] }, [6, 2, 0]],
  ]) {
    for (let frame = 0; frame < 60; frame++) figure.update(hero, tick(input) && hero.pose(), DT);
    near(figure.object.getObjectByName("nose").getWorldPosition(new THREE.Vector3()), nose);
  }
  near(scene.children[0].position, [0, 0, 0]);
});

test("a level's triangles are found in instanced, quantised, mirrored and unindexed meshes", () => {
  const corners = new THREE.InterleavedBuffer(Int16Array.of(0, 0, 0, 9, 0, 0, 32767, 9, 32767, 0, 0, 9), 4);
  const geometry = new THREE.BufferGeometry().setAttribute(
    "position",
    new THREE.InterleavedBufferAttribute(corners, 3, 0, true),
  );
  const mesh = new THREE.InstancedMesh(geometry, undefined, 2).translateY(3);
  mesh.setMatrixAt(1, new THREE.Matrix4().makeScale(-2, 1, 1));
  const [vertices, indices] = trianglesOf(new THREE.Group().translateZ(5).add(mesh));
  assert.deepEqual([...vertices], [0, 3, 5, 0, 3, 6, 1, 3, 5, 0, 3, 5, 0, 3, 6, -2, 3, 5]);
  assert.deepEqual([...indices], [0, 1, 2, 3, 5, 4]);
  assert.throws(() => trianglesOf(new THREE.Group()), /no triangles/);
});
