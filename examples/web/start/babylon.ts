import * as B from "@babylonjs/core";
import HavokPhysics from "@babylonjs/havok";
import "@babylonjs/loaders/glTF/2.0/index.js";
import { init } from "surefoot";
import { Animator, CharacterController, Player } from "surefoot/babylon";

import heroUrl from "./hero.glb?url";
import levelUrl from "./level.glb?url";

const engine = new B.Engine(document.querySelector("canvas"), true, {}, true);
const scene = new B.Scene(engine);
const load = (url: string): Promise<B.ISceneLoaderAsyncResult> => B.ImportMeshAsync(url, scene);
const [level, model, havok] = await Promise.all([load(levelUrl), load(heroUrl), HavokPhysics(), init()]);
scene.enablePhysics(new B.Vector3(0, -9.81, 0), new B.HavokPlugin(true, havok));
scene.clearColor.set(0.62, 0.76, 0.92, 1);
new B.HemisphericLight("sky", new B.Vector3(1, 2, -1)).groundColor.setAll(0.3);
for (const mesh of level.meshes) if (mesh.getTotalVertices() > 0) new B.PhysicsAggregate(mesh, B.PhysicsShapeType.MESH);

const hero = new CharacterController(model.meshes[0]!, { sprint: {} });
new Player(hero);
new Animator(hero, model.animationGroups);
hero.onFrameObservable.add(({ pose: { feet } }) => {
  if (feet[1] < -20) hero.character.teleport([0, 0, 0]);
  document.querySelector("output")!.value = `Feet at ${feet.map((part) => part.toFixed(2)).join(", ")}`;
});

engine.runRenderLoop(() => scene.render());
addEventListener("resize", () => engine.resize());
