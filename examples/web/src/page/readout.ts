import type { Mode, Pose, State } from "surefoot";

const NAMES: Partial<Record<Mode, string>> = {
  dash: "Dashing",
  wall_slide: "Sliding down a wall",
  mantle: "Mantling",
  ladder: "Climbing a ladder",
  swim: "Swimming",
  fly: "Flying",
  noclip: "Flying through walls",
  slide: "Sliding",
  hang: "Hanging",
  wall_run: "Running on a wall",
};

/** Names what a character does, and says how fast and where. */
export function describe({ mode, jumpState, crouching, sprinting, relativeVelocity }: State, { feet }: Pose): string {
  const speed = Math.hypot(...relativeVelocity);
  const onFoot = crouching
    ? "Crouching"
    : speed < 0.1
      ? "Standing"
      : sprinting
        ? "Sprinting"
        : speed < 2.5
          ? "Walking"
          : "Running";
  const move = NAMES[mode] ?? { grounded: onFoot, jumping: "Jumping", falling: "Falling" }[jumpState];
  return `${move}\n${speed.toFixed(1)} m/s at ${feet.map((part) => part.toFixed(2)).join(", ")}`;
}
