import loadAmmo from "ammojs-typed/wasm";
import wasmUrl from "ammojs-typed/ammo.wasm.wasm?url";
import { Character, init } from "surefoot";
import { AmmoBackend, meshShape } from "surefoot/ammo";
import { Figure, Player, trianglesOf } from "surefoot/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import heroUrl from "./hero.glb?url";
import levelUrl from "./level.glb?url";

const loading = Promise.all([levelUrl, heroUrl].map((url) => new GLTFLoader().loadAsync(url)));
const [[level, model], Ammo] = await Promise.all([loading, loadAmmo.call({}, { locateFile: () => wasmUrl }), init()]);
const [setup, solver] = [new Ammo.btDefaultCollisionConfiguration(), new Ammo.btSequentialImpulseConstraintSolver()];
const [dispatcher, broadphase] = [new Ammo.btCollisionDispatcher(setup), new Ammo.btDbvtBroadphase()];
const world = new Ammo.btDiscreteDynamicsWorld(dispatcher, broadphase, solver, setup);
const ground = meshShape(Ammo, ...trianglesOf(level!.scene));
const info = new Ammo.btRigidBodyConstructionInfo(0, new Ammo.btDefaultMotionState(), ground);
world.addRigidBody(new Ammo.btRigidBody(info));
const backend = new AmmoBackend(Ammo, world);
const hero = new Character(backend, [0, 0, 0], { sprint: {} });

const [canvas, camera] = [document.querySelector("canvas")!, new THREE.PerspectiveCamera(60)];
const [player, figure, timer] = [new Player(hero, camera, canvas), new Figure(model!), new THREE.Timer()];
const sky = new THREE.HemisphereLight("white", "#444", 3).translateX(1);
const scene = new THREE.Scene().add(level!.scene, figure.object, sky);
const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
new ResizeObserver(() => {
  renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
  Object.assign(camera, { aspect: canvas.clientWidth / canvas.clientHeight }).updateProjectionMatrix();
}).observe(canvas);

renderer.setAnimationLoop(() => {
  const elapsed = timer.update().getDelta();
  hero.update(player.take(), elapsed);
  world.stepSimulation(elapsed, 10, 1 / 60);
  hero.sync();
  const pose = hero.pose(backend.alpha);
  figure.update(hero, pose, elapsed);
  figure.object.visible = !player.update(pose, elapsed)?.isInside;
  renderer.render(scene, camera);
  if (pose.feet[1] < -20) hero.teleport([0, 0, 0]);
  document.querySelector("output")!.value = `Feet at ${pose.feet.map((part) => part.toFixed(2)).join(", ")}`;
});
