import { Canvas, useLoader } from "@react-three/fiber";
import { Physics, RigidBody } from "@react-three/rapier";
import type { ReactElement } from "react";
import { createRoot } from "react-dom/client";
import type { Character, Pose } from "surefoot";
import { CharacterController, Figure, Player } from "surefoot/react";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import heroUrl from "./hero.glb?url";
import levelUrl from "./level.glb?url";

function onFrame({ feet }: Pose, hero: Character): void {
  if (feet[1] < -20) hero.teleport([0, 0, 0]);
  document.querySelector("output")!.value = `Feet at ${feet.map((part) => part.toFixed(2)).join(", ")}`;
}

function Game(): ReactElement {
  const [level, hero] = [useLoader(GLTFLoader, levelUrl), useLoader(GLTFLoader, heroUrl)];
  // prettier-ignore
  return (
    <Physics>
      <hemisphereLight args={["white", "#444", 3]} position={[1, 2, 1]} />
      <RigidBody type="fixed" colliders="trimesh"><primitive object={level.scene} /></RigidBody>
      <CharacterController config={{ sprint: {} }} onFrame={onFrame}><Player /><Figure model={hero} /></CharacterController>
    </Physics>
  );
}

// prettier-ignore
createRoot(document.querySelector("main")!).render(<Canvas><Game /></Canvas>);
