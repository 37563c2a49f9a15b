// The page's panel, its shortcuts, and the files that are dropped on it.

import type { Preset } from "surefoot";
import { GUI } from "three/addons/libs/lil-gui.module.min.js";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { configOf } from "./game.js";
import type { Game } from "./game.js";
import { PLACES } from "./level.js";
import { isFigure, openGlb } from "./models.js";
import { Settings } from "./settings.js";

const PRESETS: (Preset | "default")[] = ["default", "platformer", "shooter", "quake"];
const CHOOSE = "Choose a place";
const SHORTCUTS: Record<string, "isFirstPerson" | "flies" | undefined> = { KeyV: "isFirstPerson", KeyG: "flies" };

/** `say` shows a line of news. */
export function addPanel(game: Game, loader: GLTFLoader, say: (text: string) => void): void {
  const gui = new GUI({ title: "Places and settings", width: Math.min(270, innerWidth / 2) }).open(
    innerWidth > 700 && innerHeight > 420,
  );
  const chosen = { place: CHOOSE, preset: "default" as (typeof PRESETS)[number], open: (): void => picker.click() };
  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    say(`Opening ${file.name}…`);
    try {
      const model = await openGlb(loader, file);
      game[isFigure(model) ? "setFigure" : "setLevel"](model);
      say(`${file.name} is the ${isFigure(model) ? "figure" : "level"}.`);
    } catch (error) {
      say(`${file.name} was not opened: ${(error as Error).message}`);
    }
  };
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".glb" });
  picker.onchange = () => void open(picker.files?.[0]).then(() => (picker.value = ""));

  gui
    .add(
      chosen,
      "place",
      PLACES.map(({ name }) => name),
    )
    .name("Go to")
    .onChange((name) => {
      for (const place of PLACES) if (place.name === name) game.goTo(place);
      chosen.place = CHOOSE;
    });
  gui
    .add(chosen, "preset", PRESETS)
    .name("Preset")
    .onChange((name) => {
      try {
        game.world.hero.resetConfig(configOf(name === "default" ? undefined : name));
      } catch (error) {
        say((error as Error).message);
      }
      settings.show();
    });
  gui.add(game, "isFirstPerson").name("First person (V)").listen();
  gui.add(game, "flies").name("Fly (G)").listen();
  gui.add(chosen, "open").name("Open a GLB level or figure");
  const settings = new Settings(gui, () => game.world.hero, say);
  // The keys go back to the game.
  gui.onFinishChange(() => (document.activeElement as HTMLElement | null)?.blur());

  addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
    const toggled = SHORTCUTS[code];
    if (toggled && !repeat && !ctrlKey && !metaKey) game[toggled] = !game[toggled];
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  });
}
