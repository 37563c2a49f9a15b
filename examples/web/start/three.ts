import * as RAPIER from "@dimforge/rapier3d-compat";
import { Character, FixedStep, init } from "surefoot";
import { RapierBackend } from "surefoot/rapier";
import * as THREE from "three";

import { keys, show } from "./keys.js";

await Promise.all([RAPIER.init(), init()]);
const [world, scene] = [new RAPIER.World({ x: 0, y: -9.81, z: 0 }), new THREE.Scene()];
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas")!, alpha: true });
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight).rotateX(-0.35);
renderer.setSize(innerWidth, innerHeight);

function box(width: number, height: number, y: number, z: number): void {
  world.createCollider(RAPIER.ColliderDesc.cuboid(width / 2, height / 2, width / 2).setTranslation(0, y, z));
  scene.add(
    new THREE.Mesh(new THREE.BoxGeometry(width, height, width).translate(0, y, z), new THREE.MeshNormalMaterial()),
  );
}
box(40, 1, -0.5, 0);
box(8, 0.3, 0.15, -6);
const model = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1.2).translate(0, 1, 0), new THREE.MeshNormalMaterial());
scene.add(model);

const [hero, clock, timer] = [
  new Character(new RapierBackend(RAPIER, world), [0, 0, 0]),
  new FixedStep(world.timestep),
  new THREE.Timer(),
];
renderer.setAnimationLoop(() => {
  clock.advance(timer.update().getDelta(), (dt) => {
    hero.update(keys(), dt);
    world.step();
    hero.sync();
  });
  const { feet } = hero.pose(clock.alpha);
  model.position.set(...feet);
  camera.position.set(feet[0], feet[1] + 4, feet[2] + 7);
  renderer.render(scene, camera);
  show(feet);
});
