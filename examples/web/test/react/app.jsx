// A game whose frames the test takes by hand.

import { Canvas, advance } from "@react-three/fiber";
import { CuboidCollider, Physics, useRapier } from "@react-three/rapier";
import { StrictMode, Suspense, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { liveBytes } from "surefoot";
import { CharacterController } from "surefoot/react";
import { Vector3 } from "three";

const game = { time: 0, events: [], liveBytes };
const root = createRoot(document.querySelector("main"));

function Ready({ done }) {
  game.world = useRapier().world;
  // A character waits for the render after its first.
  const [seen, setSeen] = useState();
  useEffect(() => void (seen === done ? done() : setSeen(() => done)), [seen, done]);
  return null;
}

game.render = ({ hero, physics }) =>
  new Promise((done) => {
    root.render(
      <StrictMode>
        <Canvas frameloop="never">
          <Suspense>
            <Physics {...physics}>
              <CuboidCollider args={[90, 0.5, 90]} position={[0, -0.5, 0]} />
              {hero && (
                <CharacterController
                  {...hero}
                  ref={(character) => void (game.hero = character)}
                  onEvent={({ kind }) => game.events.push(kind)}
                >
                  <group ref={(model) => void (game.model = model)} />
                </CharacterController>
              )}
              <Ready done={done} />
            </Physics>
          </Suspense>
        </Canvas>
      </StrictMode>,
    );
  });

/** Returns the x at which it was drawn in each frame. */
game.frames = (count, rate) =>
  Array.from({ length: count }, () => {
    advance((game.time += 1 / rate));
    return game.model?.getWorldPosition(new Vector3()).x;
  });
game.unmount = () => root.unmount();
window.game = game;
document.querySelector("output").value = "ready";
