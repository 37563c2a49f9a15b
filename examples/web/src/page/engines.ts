// Loads one engine in a browser. Each is a chunk of its own.

import type { Engine } from "../stage.js";

export const ENGINES: Record<string, () => Promise<Engine>> = {
  async ammo() {
    const [{ default: start }, { default: wasm }, { Stage }] = await Promise.all([
      import("ammojs-typed/wasm"),
      import("ammojs-typed/ammo.wasm.wasm?url"),
      import("../ammo/stage.js"),
    ]);
    // ammo.js stores itself on `this`, which a module does not give it.
    const ammo = await start.call({}, { locateFile: () => wasm });
    return (gravity) => new Stage(ammo, gravity);
  },
  async rapier() {
    const [rapier, { RapierStage }] = await Promise.all([
      import("@dimforge/rapier3d-compat"),
      import("../rapier/stage.js"),
    ]);
    await rapier.init();
    return (gravity) => new RapierStage(rapier, gravity);
  },
  async havok() {
    const [{ default: start }, { HavokStage }] = await Promise.all([
      import("@babylonjs/havok"),
      import("../havok/stage.js"),
    ]);
    const havok = await start();
    return (gravity) => new HavokStage(havok, gravity);
  },
};
