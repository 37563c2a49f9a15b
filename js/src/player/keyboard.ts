import { SurefootError } from "../error.js";
import { KEYS, Switches } from "./actions.js";
import type { Action } from "./actions.js";

/** Where keys belong to the page. */
const TYPING =
  "textarea, select, [contenteditable]:not([contenteditable=false]), input:not([type=checkbox], [type=radio], [type=range], [type=button])";

export class Keyboard {
  readonly switches = new Switches<string>();
  private readonly keys: Record<Action, readonly string[]>;

  /** It listens until `signal` is aborted. */
  constructor(changes: Partial<typeof KEYS>, signal: AbortSignal) {
    for (const [action, codes] of Object.entries(changes)) {
      if (!Object.hasOwn(KEYS, action))
        throw new SurefootError(`keys: unknown action \`${action}\`, expected one of ${Object.keys(KEYS).join(", ")}`);
      if (!Array.isArray(codes) || !codes.every((code) => /^[A-Z]\w+$/.test(String(code))))
        throw new SurefootError(
          `keys.${action} is ${JSON.stringify(codes)}, but must be a list of codes, such as ["KeyE"]`,
        );
    }
    // A key that is given to one action leaves the one that it had by default.
    const taken = Object.values(changes).flat();
    const kept = Object.entries(KEYS).map(([action, codes]) => [action, codes.filter((code) => !taken.includes(code))]);
    this.keys = { ...(Object.fromEntries(kept) as typeof KEYS), ...changes };
    addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("keyup", ({ code, key }) => this.release(code, key), { signal, capture: true });
    addEventListener("blur", () => this.switches.releaseAll(), { signal });
  }

  has(action: Action): boolean {
    return this.keys[action].some((code) => this.switches.has(code));
  }

  private press(event: KeyboardEvent): void {
    const { code, target } = event;
    if (event.metaKey || (target instanceof Element && target.closest(TYPING))) return;
    if (!Object.values(this.keys).some((codes) => codes.includes(code))) return;
    if (!event.ctrlKey && !event.altKey) event.preventDefault();
    this.switches.press(code);
  }

  /** macOS tells of no key that goes up while Command is down. */
  private release(code: string, key: string): void {
    if (key === "Meta") this.switches.releaseAll();
    else this.switches.release(code);
  }
}
