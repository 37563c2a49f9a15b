// A shooter's server and its predicting client, in one process, with 100 ms of delay and 5% loss each way.

import { init } from "surefoot";
import type { Vec3 } from "surefoot";
import { initStorage } from "surefoot/storage";

import { loadRapier } from "../node.js";
import { DT, Game } from "./game.js";
import { Client, Server } from "./peers.js";
import { Wire, packCommands, packUpdate, readCommands, readUpdate } from "./wire.js";

const TICKS = 1200;

/** The player strafes on the truck, jumps off it, and runs into the crates. */
function movementAt(tick: number): Vec3 {
  const [sin, cos] = [Math.sin(tick * 0.05), Math.cos(tick * 0.05)];
  return tick < 300 ? [0.3 * cos, 0, 0] : tick < 420 ? [0, 0, 1] : [cos, 0, sin];
}

const [rapier] = await Promise.all([loadRapier(), init(), initStorage()]);
const [server, client] = [new Server(new Game(rapier)), new Client(new Game(rapier))];
const [up, down] = [new Wire(1e6), new Wire(2e6)];
for (let tick = 0; tick < TICKS; tick++) {
  for (const packet of down.receive(tick)) client.hear(readUpdate(packet));
  up.send(tick, packCommands(client.tick({ movement: movementAt(tick), jump: tick % 150 === 20 })));
  for (const packet of up.receive(tick)) server.hear(readCommands(packet));
  // A rocket that the client cannot know of.
  if (tick === 150) server.game.player.knockback([4, 3, 0]);
  const update = server.tick();
  if (update) down.send(tick, packUpdate(update));
}
const { corrections, isRight } = client;
const [seen, largest] = [corrections.filter((metres) => metres > 0.01).length, Math.max(0, ...corrections)];
console.log(
  `${String(corrections.length)} corrections in ${String(TICKS * DT)} s, ${String(seen)} of them over 1 cm, and the largest ${largest.toFixed(2)} m`,
);
console.log(`${(up.bytes / TICKS).toFixed()} bytes a tick to the server, and ${(down.bytes / TICKS).toFixed()} back`);
console.log(`the last prediction was ${isRight ? "right" : "wrong"}`);
