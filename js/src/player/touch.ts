// A stick and buttons on the screen. They are shown once it is plain that the screen is played by touch.

import { Switches, stickOf } from "./actions.js";
import type { Button } from "./actions.js";

/** In pixels. */
const [REACH, BUTTON, GAP] = [50, 60, 14];
const DEAD_ZONE = 0.12;
const LABELS: Record<Button, string> = {
  jump: "Jump",
  sprint: "Sprint",
  dash: "Dash",
  crouch: "Crouch",
  dropDown: "Drop",
  prone: "Prone",
  climb: "Climb",
};
const ROUND = "position:absolute;box-sizing:border-box;border-radius:50%;border:2px solid #fff9;background:#0004;";

export class TouchControls {
  readonly switches = new Switches<Button>();
  stick: [number, number] = [0, 0];
  private readonly overlay = make(
    "surefoot-touch",
    "position:fixed;pointer-events:none;user-select:none;-webkit-user-select:none",
  );
  private readonly base = make("surefoot-stick", `${ROUND}width:${px(2 * REACH)};height:${px(2 * REACH)}`);
  private readonly knob = make("surefoot-knob", `${ROUND}inset:25%;background:#fff8`);
  private buttons = new Map<Button, HTMLElement>();
  private thumb: { id: number; x: number; y: number } | undefined;

  constructor(
    private readonly element: HTMLElement,
    signal: AbortSignal,
  ) {
    const { touchAction } = element.style;
    element.style.touchAction = "none";
    signal.addEventListener("abort", () => {
      element.style.touchAction = touchAction;
      this.overlay.remove();
    });
    this.overlay.appendChild(this.base).append(this.knob);
    this.letGo();
    if (matchMedia("(pointer: coarse)").matches) document.body.append(this.overlay);
  }

  /** Whether this touch takes the stick: the first on the left half does, and the stick comes to it. */
  claim({ pointerType, pointerId: id, clientX: x, clientY: y }: PointerEvent): boolean {
    if (pointerType !== "touch") return false;
    if (!this.overlay.isConnected) document.body.append(this.overlay);
    const { left, width, bottom } = this.element.getBoundingClientRect();
    if (this.thumb || x > left + width / 2) return false;
    this.thumb = { id, x, y };
    Object.assign(this.base.style, { left: px(x - left - REACH), bottom: px(bottom - y - REACH) });
    return true;
  }

  move({ pointerId, clientX, clientY }: PointerEvent): void {
    if (this.thumb?.id !== pointerId) return;
    this.stick = stickOf((clientX - this.thumb.x) / REACH, (this.thumb.y - clientY) / REACH, DEAD_ZONE);
    this.knob.style.translate = `${px(this.stick[0] * REACH)} ${px(-this.stick[1] * REACH)}`;
  }

  end({ pointerId }: PointerEvent): void {
    if (this.thumb?.id === pointerId) this.letGo();
  }

  /** Keeps the controls over the element, with these buttons. They are only asked for while it is shown. */
  layOut(wanted: () => readonly Button[]): void {
    if (!this.overlay.isConnected) return;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    Object.assign(this.overlay.style, { left: px(left), top: px(top), width: px(width), height: px(height) });
    const buttons = wanted();
    if (buttons.join() === [...this.buttons.keys()].join()) return;
    for (const old of this.buttons.values()) old.remove();
    this.switches.releaseAll();
    this.buttons = new Map(buttons.map((button, place) => [button, this.addButton(button, place)]));
  }

  private letGo(): void {
    [this.thumb, this.stick, this.knob.style.translate] = [undefined, [0, 0], ""];
    Object.assign(this.base.style, { left: px(2 * GAP), bottom: px(2 * GAP) });
  }

  /** Sprint stays on until the next tap, as the thumb is needed for the jump. */
  private addButton(button: Button, place: number): HTMLElement {
    const [right, bottom] = [place % 2, Math.floor(place / 2)].map((cell) => px(GAP + cell * (BUTTON + GAP)));
    const look = `color:#fff;font:13px/${px(BUTTON - 4)} system-ui,sans-serif;text-align:center;pointer-events:auto;touch-action:none`;
    const node = make("surefoot-button", `${ROUND}width:${px(BUTTON)};height:${px(BUTTON)};${look}`);
    Object.assign(node.style, { right, bottom });
    Object.assign(node, { textContent: LABELS[button], role: "button" });
    const set = (isDown: boolean): void => {
      this.switches[isDown ? "press" : "release"](button);
      node.style.background = isDown ? "#fff6" : "#0004";
    };
    node.onpointerdown = () => set(button !== "sprint" || !this.switches.has(button));
    if (button !== "sprint") node.onpointerup = node.onpointercancel = node.onpointerleave = () => set(false);
    node.oncontextmenu = () => false;
    return this.overlay.appendChild(node);
  }
}

function make(className: string, style: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className, style });
}

function px(pixels: number): string {
  return `${String(pixels)}px`;
}
