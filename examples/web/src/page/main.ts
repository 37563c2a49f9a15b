import { Character, FixedStep, init } from "surefoot";
import { ZERO } from "surefoot/internal/vector";

import { ENGINES } from "./engines.js";
import { LEVEL } from "./level.js";
import { Player } from "./player.js";
import { View } from "./view.js";

/** The height below which the player has fallen off the level. */
const ABYSS = -20;

async function play(canvas: HTMLCanvasElement, output: HTMLOutputElement): Promise<void> {
  const name = new URLSearchParams(location.search).get("engine") ?? "ammo";
  const load = new Map(Object.entries(ENGINES)).get(name);
  if (!load) throw new RangeError(`the engine is '${name}', but must be one of: ${Object.keys(ENGINES).join(", ")}`);
  document.querySelector(`a[href="?engine=${name}"]`)?.setAttribute("aria-current", "page");
  const [engine] = await Promise.all([load(), init()]);
  const [stage, view, player, clock] = [engine(), new View(canvas), new Player(canvas), new FixedStep()];
  const pieces = LEVEL.map((piece) => {
    const body = stage.add(piece);
    return { ...piece, body, place: view.add(piece), before: stage.placement(body) };
  });
  const hero = new Character(stage.backend, ZERO, { sprint: {}, dash: {}, crouch: {} });
  let [time, jumps, lastFrame] = [0, 0, performance.now()];

  const tick = (dt: number): void => {
    for (const piece of pieces) {
      piece.before = stage.placement(piece.body);
      if (piece.drive) stage.drive(piece.body, piece.drive(time), ZERO, dt);
    }
    jumps += hero.update(player.controls.take(), dt).filter(({ kind }) => kind === "jumped").length;
    stage.backend.step(dt);
    hero.sync();
    time += dt;
    if (hero.pose().feet[1] < ABYSS) hero.teleport(ZERO);
  };
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    clock.advance(Math.max(now - lastFrame, 0) / 1000, tick);
    lastFrame = now;
    for (const { place, before, body } of pieces) place(before, stage.placement(body), clock.alpha);
    const pose = hero.pose(clock.alpha);
    view.draw(pose, player);
    output.value = `${hero.state.jumpState} at ${pose.feet.map((part) => part.toFixed(2)).join(", ")}; jumps: ${String(jumps)}`;
  }
}

const [canvas, output] = [document.querySelector("canvas"), document.querySelector("output")];
if (canvas && output) play(canvas, output).catch((error: unknown) => (output.value = `Stopped: ${String(error)}`));
