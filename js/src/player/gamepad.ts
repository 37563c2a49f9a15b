// Gamepads with the standard mapping.

import { stickOf } from "./actions.js";
import type { Button } from "./actions.js";

const DEAD_ZONE = 0.15;
/** On an Xbox pad: A; the left stick's click or the right trigger; X; B; down on the D-pad; the right stick's click; the right bumper. */
const PLACES: Record<Button, number[]> = {
  jump: [0],
  sprint: [10, 7],
  dash: [2],
  crouch: [1],
  dropDown: [13],
  prone: [11],
  climb: [5],
};

/** The pad in this slot, or all. Wheels and the like have another mapping, whose axes do not rest at 0. */
export function findPads(slot: number | boolean): Gamepad[] {
  // A page that is not served securely can lack the method.
  const pads = slot === false ? [] : ((navigator as Partial<Navigator>).getGamepads?.() ?? []);
  return [...pads].filter(
    (pad): pad is Gamepad => pad?.mapping === "standard" && (slot === true || pad.index === slot),
  );
}

export function isPressed(pads: Gamepad[], button: Button): boolean {
  return pads.some(({ buttons }) => PLACES[button].some((place) => buttons[place]?.pressed));
}

export function readStick(pads: Gamepad[], side: "left" | "right"): [number, number] {
  const first = side === "left" ? 0 : 2;
  const sticks = pads.map(({ axes }) => stickOf(axes[first] ?? 0, -(axes[first + 1] ?? 0), DEAD_ZONE));
  return sticks.find(([right, forward]) => right !== 0 || forward !== 0) ?? [0, 0];
}
