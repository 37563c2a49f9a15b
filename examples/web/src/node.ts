// Loads Surefoot and an engine under Node.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";

import { init } from "surefoot";
import type { AmmoModule } from "surefoot/ammo";
import { BuiltinWorld } from "surefoot/builtin";
import type { HavokModule } from "surefoot/havok";

import { Stage } from "./ammo/stage.js";
import { BuiltinStage } from "./builtin/stage.js";
import { HavokStage } from "./havok/stage.js";
import { RapierStage } from "./rapier/stage.js";
import type { RapierModule } from "./rapier/stage.js";
import type { Engine } from "./stage.js";

const require = createRequire(import.meta.url);

/** Loads Surefoot and ammo.js. */
export async function loadModules(): Promise<AmmoModule> {
  await init();
  const start = require("ammojs-typed/wasm") as (options: object) => Promise<AmmoModule>;
  return start({ wasmBinary: await readFile(require.resolve("ammojs-typed/ammo.wasm.wasm")) });
}

/** The build of ammo.js that three.js has. It is a script, in a package whose files count as modules. */
export async function loadThreesAmmo(): Promise<AmmoModule> {
  const path = require.resolve("three-0.170/examples/jsm/libs/ammo.wasm.js");
  const script = compileFunction(`${await readFile(path, "utf8")}; return Ammo`, ["require", "__dirname"]);
  const start = script.call({}, require, dirname(path)) as (options: object) => Promise<AmmoModule>;
  return start.call({}, { wasmBinary: await readFile(path.replace(/js$/, "wasm")) });
}

export async function loadHavok(): Promise<HavokModule> {
  const start = require("@babylonjs/havok") as (options: object) => Promise<HavokModule>;
  return start({ wasmBinary: await readFile(require.resolve("@babylonjs/havok").replace(/_umd\.js$/, ".wasm")) });
}

export async function loadRapier(name = "@dimforge/rapier3d-compat"): Promise<RapierModule> {
  const rapier = require(name) as RapierModule;
  await rapier.init();
  return rapier;
}

/** Each loads Surefoot too. `rapier-0.19` is the release that React Three Rapier has. */
export const ENGINES = {
  ammo: () => engineOf(loadModules(), Stage),
  "ammo-three": () => engineOf(loadThreesAmmo(), Stage),
  rapier: () => engineOf(loadRapier(), RapierStage),
  "rapier-0.19": () => engineOf(loadRapier("rapier-0.19"), RapierStage),
  havok: () => engineOf(loadHavok(), HavokStage),
};

/** The engines, and the world that needs none. */
export const BACKENDS = { builtin: () => engineOf(BuiltinWorld.create(), BuiltinStage), ...ENGINES };

async function engineOf<Module>(
  loading: Promise<Module>,
  Maker: new (module: Module, ...rest: Parameters<Engine>) => ReturnType<Engine>,
): Promise<Engine> {
  const [module] = await Promise.all([loading, init()]);
  return (gravity) => new Maker(module, gravity);
}
