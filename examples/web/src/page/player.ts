import { Controls, moveByYaw } from "surefoot";

const RADIANS_PER_PIXEL = 0.0025;
const STEEPEST_PITCH = 1.55;

/** The keyboard and the mouse. */
export class Player {
  readonly controls = new Controls();
  yaw = 0;
  pitch = -0.1;
  firstPerson = true;
  private readonly held = new Set<string>();

  constructor(canvas: HTMLCanvasElement) {
    const listen = <Name extends keyof WindowEventMap>(
      name: Name,
      handle: (event: WindowEventMap[Name]) => void,
    ): void => {
      addEventListener(name, (event) => {
        handle(event);
        this.steer();
      });
    };
    // A browser refuses the lock for a moment after Esc, and the next click then gets it.
    canvas.addEventListener("click", () => void Promise.resolve(canvas.requestPointerLock()).catch(() => undefined));
    listen("mousemove", ({ movementX, movementY }) => {
      if (document.pointerLockElement !== canvas) return;
      this.yaw -= movementX * RADIANS_PER_PIXEL;
      this.pitch = Math.max(-STEEPEST_PITCH, Math.min(this.pitch - movementY * RADIANS_PER_PIXEL, STEEPEST_PITCH));
    });
    listen("keydown", ({ code, repeat }) => {
      this.held.add(code);
      if (code === "KeyV" && !repeat) this.firstPerson = !this.firstPerson;
    });
    listen("keyup", ({ code }) => this.held.delete(code));
    listen("blur", () => this.held.clear());
  }

  private steer(): void {
    const has = (code: string): boolean => this.held.has(code);
    const movement = moveByYaw(
      { forward: has("KeyW"), back: has("KeyS"), left: has("KeyA"), right: has("KeyD") },
      this.yaw,
    );
    this.controls.set({
      movement,
      jump: has("Space"),
      sprint: has("ShiftLeft"),
      dash: has("KeyQ"),
      crouch: has("KeyC"),
    });
  }
}
