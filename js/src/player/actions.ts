// What a player can ask for, on any device.

export const BUTTONS = ["jump", "sprint", "dash", "crouch", "dropDown", "prone", "climb"] as const;
export type Button = (typeof BUTTONS)[number];
export type Action = Button | "forward" | "back" | "left" | "right";

/** A stick, as [right, forward] with a length of at most 1, and the buttons. */
export type Held = { stick: [number, number] } & Record<Button, boolean>;

/** The default keys, by `KeyboardEvent.code`: their places are the same in every layout. */
export const KEYS: Readonly<Record<Action, readonly string[]>> = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  jump: ["Space"],
  sprint: ["ShiftLeft", "ShiftRight"],
  dash: ["KeyQ"],
  crouch: ["KeyC"],
  dropDown: ["KeyX"],
  prone: ["KeyZ"],
  climb: ["KeyE"],
};

/** Things that are pressed and let go. One that was let go before anybody has looked still counts once. */
export class Switches<Name> {
  private readonly down = new Set<Name>();
  private readonly pressed = new Set<Name>();

  press(name: Name): void {
    this.down.add(name);
    this.pressed.add(name);
  }

  release(name: Name): void {
    this.down.delete(name);
  }

  releaseAll(): void {
    this.down.clear();
  }

  has(name: Name): boolean {
    return this.down.has(name) || this.pressed.has(name);
  }

  forgetPresses(): void {
    this.pressed.clear();
  }
}

/** A stick with its dead zone cut out, and held to a length of 1. */
export function stickOf(right: number, forward: number, deadZone = 0): [number, number] {
  const tilt = Math.hypot(right, forward);
  const factor = tilt > deadZone ? Math.min((tilt - deadZone) / (1 - deadZone), 1) / tilt : 0;
  return [right * factor, forward * factor];
}
