// Controls for all of a character's settings, made from the settings themselves.

import type { Character, Config } from "surefoot";
import type { GUI } from "three/addons/libs/lil-gui.module.min.js";

type Group = Record<string, unknown>;

/** Those that `{}` turns on. */
const MOVES = "sprint dash crouch slide wall wall_run mantle hang ladder swim surfaces fly ledge_guard quake".split(
  " ",
);

export class Settings {
  private folder: GUI | undefined;

  /** `say` is told why a setting was refused. */
  constructor(
    private readonly parent: GUI,
    private readonly hero: () => Character,
    private readonly say: (text: string) => void,
  ) {
    this.show();
  }

  /** Shows the settings as they are now, with the same folders open. */
  show(): void {
    const open = this.folder
      ?.foldersRecursive()
      .concat(this.folder)
      .filter(({ _closed }) => !_closed)
      .map(({ _title }) => _title);
    this.folder?.destroy();
    this.folder = this.parent.addFolder("Settings");
    this.addGroup(this.folder, this.hero().config, (change) => change);
    for (const folder of [this.folder, ...this.folder.foldersRecursive()])
      folder.open(open?.includes(folder._title) ?? false);
  }

  /** `wrap` makes a change of all settings from a change of this group. */
  private addGroup(folder: GUI, group: Group, wrap: (change: Group) => Group): void {
    for (const [key, value] of Object.entries(group)) {
      const [name, isMove] = [key.replaceAll("_", " "), folder === this.folder && MOVES.includes(key)];
      const set = (to: unknown): void => this.apply(wrap({ [key]: to }));
      if (typeof value === "number") folder.add({ value }, "value").name(name).onFinishChange(set);
      if (typeof value === "boolean") folder.add({ value }, "value").name(name).onFinishChange(set);
      if (!isMove && (typeof value !== "object" || value === null || Array.isArray(value))) continue;
      const inner = folder.addFolder(name);
      if (isMove) inner.add({ on: value !== null }, "on").onChange((isOn) => set(isOn ? {} : null));
      this.addGroup(inner, (value ?? {}) as Group, (change) => wrap({ [key]: change }));
    }
  }

  private apply(change: Config): void {
    try {
      this.hero().setConfig(change);
      this.say("");
    } catch (error) {
      this.say((error as Error).message);
    }
    // The control that is in use must outlive its own event.
    setTimeout(() => this.show());
  }
}
