import { init } from "surefoot";
import { Timer } from "three";

import heroUrl from "../../start/hero.glb?url";
import { ENGINES } from "./engines.js";
import { Game } from "./game.js";
import { loaderFor } from "./models.js";
import { addPanel } from "./panel.js";
import { View } from "./view.js";

const name = new URLSearchParams(location.search).get("engine") ?? "rapier";
const load = new Map(Object.entries(ENGINES)).get(name);
if (!load) throw new RangeError(`the engine is '${name}', but must be one of: ${Object.keys(ENGINES).join(", ")}`);
document.querySelector(`a[href="?engine=${name}"]`)?.setAttribute("aria-current", "page");

const [output, news] = [
  document.querySelector("output") as HTMLOutputElement,
  document.querySelector("#news") as Element,
];
const [view, timer] = [new View(document.querySelector("canvas") as HTMLCanvasElement), new Timer()];
const loader = loaderFor(view.renderer);
const [engine, model] = await Promise.all([load(), loader.loadAsync(heroUrl), init()]);
const game = new Game(engine, view, model);
addPanel(game, loader, (text) => (news.textContent = text));
view.renderer.setAnimationLoop(() => (output.value = game.frame(timer.update().getDelta())));
