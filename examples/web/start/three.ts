import * as RAPIER from "@dimforge/rapier3d-compat";
import { Character, FixedStep, init } from "surefoot";
import { RapierBackend } from "surefoot/rapier";
import { Figure, Player, trianglesOf } from "surefoot/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import heroUrl from "./hero.glb?url";
import levelUrl from "./level.glb?url";

const loader = new GLTFLoader();
const [level, model] = await Promise.all([
  loader.loadAsync(levelUrl),
  loader.loadAsync(heroUrl),
  RAPIER.init(),
  init(),
]);
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.trimesh(...trianglesOf(level.scene)));
const hero = new Character(new RapierBackend(RAPIER, world), [0, 0, 0], { sprint: {} });

const [canvas, camera] = [document.querySelector("canvas")!, new THREE.PerspectiveCamera(60)];
const [player, figure] = [new Player(hero, camera, canvas), new Figure(model)];
const sky = new THREE.HemisphereLight("white", "#444", 3).translateX(1);
const scene = new THREE.Scene().add(level.scene, figure.object, sky);
const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
new ResizeObserver(() => {
  renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
  Object.assign(camera, { aspect: canvas.clientWidth / canvas.clientHeight }).updateProjectionMatrix();
}).observe(canvas);

const [clock, timer] = [new FixedStep(world.timestep), new THREE.Timer()];
renderer.setAnimationLoop(() => {
  const elapsed = timer.update().getDelta();
  clock.advance(elapsed, (dt) => {
    hero.update(player.take(), dt);
    world.step();
    hero.sync();
  });
  const pose = hero.pose(clock.alpha);
  figure.update(hero, pose, elapsed);
  figure.object.visible = !player.update(pose, elapsed)?.isInside;
  renderer.render(scene, camera);
  if (pose.feet[1] < -20) hero.teleport([0, 0, 0]);
  document.querySelector("output")!.value = `Feet at ${pose.feet.map((part) => part.toFixed(2)).join(", ")}`;
});
