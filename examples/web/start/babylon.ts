import * as B from "@babylonjs/core";
import HavokPhysics from "@babylonjs/havok";
import { Character, FixedStep, init } from "surefoot";
import { HavokBackend } from "surefoot/havok";

import { keys, show } from "./keys.js";

const [havok] = await Promise.all([HavokPhysics(), init()]);
const [engine, plugin] = [new B.Engine(document.querySelector("canvas")), new B.HavokPlugin(true, havok)];
const scene = Object.assign(new B.Scene(engine), { useRightHandedSystem: true });
scene.enablePhysics(new B.Vector3(0, -9.81, 0), plugin);
scene.physicsEnabled = false; // The loop below takes fixed steps in its place.
new B.HemisphericLight("sky", new B.Vector3(0.3, 1, 0.2)).intensity = 0.8;
const camera = new B.TargetCamera("camera", new B.Vector3(0, 4, 7));
camera.setTarget(new B.Vector3(0, 1.5, 0));

function box(width: number, height: number, y: number, z: number): void {
  const mesh = B.CreateBox("box", { width, height, depth: width }).setPositionWithLocalVector(new B.Vector3(0, y, z));
  new B.PhysicsAggregate(mesh, B.PhysicsShapeType.BOX);
}
box(40, 1, -0.5, 0);
box(8, 0.3, 0.15, -6);
const model = B.CreateCapsule("hero", { radius: 0.4, height: 2 });

const [hero, clock] = [new Character(new HavokBackend(havok, plugin.world as [bigint]), [0, 0, 0]), new FixedStep()];
engine.runRenderLoop(() => {
  clock.advance(engine.getDeltaTime() / 1000, (dt) => {
    hero.update(keys(), dt);
    plugin.executeStep(dt, (scene.getPhysicsEngine() as B.PhysicsEngineV2).getBodies());
    hero.sync();
  });
  const { center, feet } = hero.pose(clock.alpha);
  model.position.set(...center);
  camera.position.set(feet[0], feet[1] + 4, feet[2] + 7);
  scene.render();
  show(feet);
});
