import { Canvas, useThree } from "@react-three/fiber";
import { Physics, RigidBody } from "@react-three/rapier";
import { StrictMode, Suspense } from "react";
import type { ReactElement } from "react";
import { createRoot } from "react-dom/client";
import type { Pose } from "surefoot";
import { CharacterController } from "surefoot/react";

import { keys, show } from "./keys.js";

function Game(): ReactElement {
  const camera = useThree((three) => three.camera);
  const follow = ({ feet }: Pose): void => {
    camera.position.set(feet[0], feet[1] + 4, feet[2] + 7);
    show(feet);
  };
  // prettier-ignore
  return (
    <Physics>
      <RigidBody type="fixed">
        <mesh position={[0, -0.5, 0]}><boxGeometry args={[40, 1, 40]} /><meshNormalMaterial /></mesh>
        <mesh position={[0, 0.15, -6]}><boxGeometry args={[8, 0.3, 8]} /><meshNormalMaterial /></mesh>
      </RigidBody>
      <CharacterController input={keys} onFrame={follow}>
        <mesh position={[0, 1, 0]}><capsuleGeometry args={[0.4, 1.2]} /><meshNormalMaterial /></mesh>
      </CharacterController>
    </Physics>
  );
}

// prettier-ignore
createRoot(document.querySelector("main")!).render(
  <StrictMode><Canvas camera={{ fov: 60, rotation: [-0.35, 0, 0] }}><Suspense><Game /></Suspense></Canvas></StrictMode>,
);
