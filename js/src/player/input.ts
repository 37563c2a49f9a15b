import { SurefootError } from "../error.js";
import { BUTTONS, stickOf } from "./actions.js";
import type { Button, Held, KEYS } from "./actions.js";
import { findPads, isPressed, readStick } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { TouchControls } from "./touch.js";

export interface InputOptions {
  /** Other keys for some actions, such as `{ dash: ["KeyE"] }`, or `false` for no keyboard. */
  keys?: Partial<typeof KEYS> | false;
  /** The slot of the gamepad to read, or `false` for none. By default all are read. */
  gamepad?: number | boolean;
  /** Whether a touch screen gets a stick and buttons. Default: true. */
  touch?: boolean;
  /** Whether a click captures the mouse. By default it looks about while it is dragged. */
  pointerLock?: boolean;
}

/** How far the player has turned the view to the right and up, in radians, and the factor on the camera's distance. */
export interface Look {
  right: number;
  up: number;
  zoom: number;
}

/** Radians for each pixel, and for each second at a stick's full tilt. */
const [MOUSE_TURN, DRAG_TURN, STICK_TURN] = [0.0025, 0.006, 3];
/** By `WheelEvent.deltaMode`: for a pixel, a line and a page. */
const ZOOM = [0.001, 0.03, 0.3];

/** The keyboard, the mouse, gamepads and a touch screen, as one. */
export class PlayerInput {
  /** While it is false, nothing is held: for menus and cutscenes. */
  enabled = true;
  /** The buttons that a touch screen shows. */
  touchButtons: () => readonly Button[] = () => ["jump"];
  /** Whether the wheel zooms, and does not scroll the page. */
  takesWheel = true;
  private readonly listening = new AbortController();
  private readonly keyboard: Keyboard | undefined;
  private readonly touch: TouchControls | undefined;
  private readonly pad: number | boolean;
  private look: Look = { right: 0, up: 0, zoom: 1 };
  private drag: PointerEvent | undefined;

  /** `element` is the game's canvas. */
  constructor(
    element: HTMLElement,
    { keys = {}, gamepad = true, touch = true, pointerLock = false }: InputOptions = {},
  ) {
    if (!(element instanceof HTMLElement))
      throw new SurefootError(`the element is ${String(element)}, but must be the game's canvas`);
    const { signal } = this.listening;
    this.keyboard = keys ? new Keyboard(keys, signal) : undefined;
    this.touch = touch ? new TouchControls(element, signal) : undefined;
    this.pad = gamepad;
    element.addEventListener("pointerdown", (event) => this.begin(event, element, pointerLock), { signal });
    element.addEventListener("wheel", (event) => this.scroll(event), { signal, passive: false });
    addEventListener("pointermove", (event) => this.move(event, document.pointerLockElement === element), { signal });
    for (const name of ["pointerup", "pointercancel"] as const)
      addEventListener(name, (event) => this.end(event), { signal, capture: true });
  }

  /** What is held now, and what was tapped since the last call. Call it once for each tick. */
  take(): Held {
    const [keyboard, touch, pads] = this.enabled
      ? [this.keyboard, this.touch, findPads(this.pad)]
      : [undefined, undefined, []];
    const axis = (plus: "right" | "forward", minus: "left" | "back"): number =>
      keyboard ? Number(keyboard.has(plus)) - Number(keyboard.has(minus)) : 0;
    const [pad, thumb] = [readStick(pads, "left"), touch?.stick ?? ([0, 0] as const)];
    const held = {
      stick: stickOf(axis("right", "left") + pad[0] + thumb[0], axis("forward", "back") + pad[1] + thumb[1]),
    } as Held;
    for (const button of BUTTONS)
      held[button] = Boolean(keyboard?.has(button)) || Boolean(touch?.switches.has(button)) || isPressed(pads, button);
    this.keyboard?.switches.forgetPresses();
    this.touch?.switches.forgetPresses();
    return held;
  }

  /** How the view was turned in a frame of `elapsed` seconds. Call it once for each frame. */
  takeLook(elapsed: number): Look {
    const [{ right, up, zoom }, stick] = [this.look, readStick(findPads(this.pad), "right")];
    this.look = { right: 0, up: 0, zoom: 1 };
    this.touch?.layOut(this.touchButtons);
    const turn = STICK_TURN * elapsed;
    return this.enabled ? { right: right + stick[0] * turn, up: up + stick[1] * turn, zoom } : { ...this.look };
  }

  /** Stops listening, and takes the touch controls off the page. */
  destroy(): void {
    this.listening.abort();
  }

  private begin(event: PointerEvent, element: HTMLElement, locks: boolean): void {
    if (this.touch?.claim(event)) return;
    this.drag ??= event;
    // A browser refuses the lock for a moment after Esc, and the next click then gets it.
    if (locks && this.enabled && event.pointerType === "mouse")
      Promise.resolve(element.requestPointerLock()).catch(() => undefined);
  }

  private move(event: PointerEvent, isLocked: boolean): void {
    const { drag, look } = this;
    this.touch?.move(event);
    if (isLocked && event.pointerType === "mouse") {
      look.right += event.movementX * MOUSE_TURN;
      look.up -= event.movementY * MOUSE_TURN;
    } else if (drag?.pointerId === event.pointerId) {
      // A context menu swallows the release of the button.
      this.drag = event.buttons === 0 ? undefined : event;
      if (!this.drag) return;
      look.right += (event.clientX - drag.clientX) * DRAG_TURN;
      look.up -= (event.clientY - drag.clientY) * DRAG_TURN;
    }
  }

  private end(event: PointerEvent): void {
    this.touch?.end(event);
    if (this.drag?.pointerId === event.pointerId) this.drag = undefined;
  }

  private scroll(event: WheelEvent): void {
    if (!this.enabled || !this.takesWheel) return;
    event.preventDefault();
    this.look.zoom *= Math.exp(event.deltaY * (ZOOM[event.deltaMode] ?? 0));
  }
}
