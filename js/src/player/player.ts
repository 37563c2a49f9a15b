import { Character } from "../character.js";
import { SurefootError } from "../error.js";
import { moveByCamera } from "../input.js";
import type { Input } from "../input.js";
import type { Pose } from "../readings.js";
import { UP } from "../vector.js";
import type { Button } from "./actions.js";
import { PlayerInput } from "./input.js";
import type { InputOptions } from "./input.js";
import { OrbitCamera } from "./orbit.js";
import type { OrbitOptions, View } from "./orbit.js";

export interface PlayerOptions extends InputOptions, OrbitOptions {
  /** With `false`, the camera stays yours, and the character is steered by the way that it looks. */
  orbit?: boolean;
}

/** Steers a character by the player's devices, under an orbit camera. */
export class Player {
  readonly input: PlayerInput;
  readonly orbit: OrbitCamera;
  /** Whether the camera is the orbit camera. You can change that, say for a cutscene. */
  isOrbiting: boolean;
  private up = UP;
  private wasDashing = false;
  private wasProneHeld = false;
  private isProne = false;

  constructor(
    readonly character: Character,
    canvas: HTMLElement,
    options: PlayerOptions = {},
    private readonly isLeftHanded = false,
  ) {
    if (!(character instanceof Character)) throw new SurefootError("a player's first argument must be a `Character`");
    this.isOrbiting = options.orbit ?? true;
    this.orbit = new OrbitCamera(character, options, isLeftHanded);
    try {
      this.input = new PlayerInput(canvas, options);
    } catch (error) {
      this.orbit.destroy();
      throw error;
    }
    this.input.touchButtons = () => buttonsOf(character);
  }

  /** The input for one tick, under a camera with this view. */
  take({ forward, top }: Pick<View, "forward" | "top"> = this.orbit.view): Input {
    const {
      stick: [right, ahead],
      ...buttons
    } = this.input.take();
    const heading = moveByCamera([0, 1], forward, top, this.up);
    // With no movement, a dash goes the way that the character faces.
    if (buttons.dash && !this.wasDashing && right === 0 && ahead === 0 && this.character.config.dash)
      this.character.setFacing(heading);
    this.wasDashing = buttons.dash;
    // One press lies down, and the next gets up.
    if (buttons.prone && !this.wasProneHeld) this.isProne = !this.isProne;
    [this.wasProneHeld, buttons.prone] = [buttons.prone, this.isProne];
    const movement = moveByCamera([this.isLeftHanded ? -right : right, ahead], forward, top, this.up);
    return { movement, ...buttons, look: this.isOrbiting && this.orbit.distance === 0 ? heading : undefined };
  }

  /** Call it in each frame with the pose that is drawn. It returns the view, unless the camera is yours. */
  update(pose: Pose, elapsed: number): View | undefined {
    const look = this.input.takeLook(elapsed);
    [this.up, this.input.takesWheel] = [[...pose.up], this.isOrbiting];
    if (!this.isOrbiting) return undefined;
    this.orbit.turn(look);
    return this.orbit.update(pose, elapsed);
  }

  destroy(): void {
    this.input.destroy();
    this.orbit.destroy();
  }
}

/** The buttons that do something under a character's settings. */
function buttonsOf({ config }: Character): Button[] {
  const sinks = config.crouch ?? config.slide ?? config.swim ?? config.hang ?? config.fly;
  const uses = {
    jump: true,
    sprint: config.sprint,
    crouch: sinks,
    dash: config.dash,
    dropDown: config.surfaces,
    prone: config.prone,
    climb: config.climb,
  };
  return (Object.keys(uses) as Button[]).filter((button) => uses[button]);
}
