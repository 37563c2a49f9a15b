// The figure's clips. Angles are in radians: forward for a lean or a swing, and closing for a knee or an elbow.

/**
 * @typedef {object} Limbs One side of the body.
 * @property {number} [hip]
 * @property {number} [knee]
 * @property {number} [shoulder]
 * @property {number} [spread] How far the arm is held out.
 * @property {number} [elbow]
 */
/** @typedef {{ drop?: number, tilt?: number, lean?: number, left: Limbs, right: Limbs }} Stance */

/** @type {(limbs: Limbs) => Pick<Stance, "left" | "right">} */
const both = (limbs) => ({ left: limbs, right: limbs });

/** @type {(phase: number, side: (phase: number) => Limbs) => Pick<Stance, "left" | "right">} */
const inTurn = (phase, side) => ({ left: side(phase), right: side(phase + Math.PI) });

/**
 * @param {number} swing
 * @param {number} lean
 * @param {number} [bend] How deep it squats.
 * @returns {(phase: number) => Stance}
 */
function gait(swing, lean, bend = 0) {
  return (phase) => ({
    lean,
    drop: 0.9 * (1 - Math.cos(bend)) + 0.08 * swing * Math.sin(phase) ** 2,
    ...inTurn(phase, (own) => ({
      hip: bend + swing * Math.sin(own) + 0.2 * swing,
      knee: 2 * bend + swing * (0.3 + 1.5 * Math.max(Math.cos(own + 0.4), 0)),
      shoulder: -swing * Math.sin(own),
      elbow: 0.2 + 1.2 * swing + bend,
    })),
  });
}

/** @type {(bend: number) => Stance} */
const squat = (bend) => ({ ...gait(0, 0.6 * bend, bend)(0) });

/**
 * Each clip's length in seconds, and its stance at a phase from 0 to 2π.
 * @type {Record<string, [number, (phase: number) => Stance]>}
 */
export const CLIPS = {
  Idle: [3, (phase) => squat(0.1 + 0.05 * Math.sin(phase))],
  Walk: [1, gait(0.42, 0.03)],
  Run: [0.66, gait(0.8, 0.18)],
  Sprint: [0.54, gait(1.05, 0.38)],
  Jump: [
    0.3,
    (phase) => ({
      left: { hip: 0.5 + phase / 9, knee: 1.4, shoulder: -0.6, elbow: 0.8 },
      right: { hip: -0.3, knee: 0.5, shoulder: 1.3, elbow: 1 },
    }),
  ],
  Fall: [
    0.9,
    (phase) =>
      inTurn(phase, (own) => ({
        hip: 0.35 + 0.2 * Math.sin(own),
        knee: 0.7,
        spread: 1 + 0.1 * Math.sin(own),
        elbow: 0.4,
      })),
  ],
  Land: [0.35, (phase) => squat(0.75 * (1 - phase / 7))],
  Crouch_Idle: [3, (phase) => squat(1.27 + 0.02 * Math.sin(phase))],
  Crouch_Walk: [0.8, gait(0.3, 0.8, 1.2)],
  Dash: [
    0.2,
    () => ({
      tilt: 0.6,
      drop: 0.1,
      left: { hip: 1.3, knee: 1.6, shoulder: -0.9 },
      right: { hip: -0.3, knee: 0.4, shoulder: -0.9 },
    }),
  ],
  Slide: [
    0.2,
    () => ({
      tilt: -1,
      drop: 0.68,
      lean: 0.3,
      left: { hip: 0.5, spread: 0.9 },
      right: { hip: 0.9, knee: 1.7, shoulder: -0.8 },
    }),
  ],
  Climb: [
    0.7,
    (phase) =>
      inTurn(phase, (own) => ({
        hip: 0.8 + 0.5 * Math.sin(own),
        knee: 1.1 + 0.6 * Math.sin(own),
        shoulder: 2 - 0.5 * Math.sin(own),
        elbow: 0.7,
      })),
  ],
  Mantle: [
    0.4,
    (phase) => ({
      lean: 0.5,
      ...both({ hip: 1.4 * Math.sin(phase / 2), knee: 2 * Math.sin(phase / 2), shoulder: 2.4 - phase / 3, elbow: 0.5 }),
    }),
  ],
  Hang: [2, (phase) => both({ hip: 0.15 + 0.05 * Math.sin(phase), knee: 0.35, shoulder: 2.55, elbow: 0.2 })],
  Wall_Slide: [
    1,
    () => ({
      left: { hip: 0.9, knee: 1.4, shoulder: 2.2, elbow: 0.7 },
      right: { hip: 0.3, knee: 0.6, shoulder: 1, elbow: 1.3 },
    }),
  ],
  Tread_Water: [
    1.4,
    (phase) =>
      inTurn(phase, (own) => ({
        hip: 0.4 + 0.3 * Math.sin(own),
        knee: 0.8,
        spread: 1.1,
        shoulder: 0.4 * Math.sin(phase),
        elbow: 0.5,
      })),
  ],
  Swim: [
    1.1,
    (phase) => ({
      tilt: 1.2,
      drop: -0.25,
      ...inTurn(phase, (own) => ({ hip: 0.3 * Math.sin(3 * own), knee: 0.3, shoulder: -own, spread: 0.2 })),
    }),
  ],
  Fly: [
    2,
    (phase) => ({
      tilt: 0.35,
      drop: 0.04 * Math.sin(phase),
      left: { hip: 0.5, knee: 1.2, spread: 0.5 },
      right: { knee: 0.3, spread: 0.5 },
    }),
  ],
};
