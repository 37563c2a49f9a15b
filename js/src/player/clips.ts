// Tells what a model's clips are for from their names.

import { SurefootError } from "../error.js";

/** For each role, the sets of words that name its clip, and the role that stands in if the model has none. */
const ROLES = {
  idle: [["idle", "stand", "survey"]],
  walk: [["walk"], "idle"],
  run: [["run", "jog"], "walk"],
  sprint: [["sprint", "fast run"], "run"],
  jump: [["jump", "jump up"], "fall"],
  fall: [["fall", "fall idle", "jump idle", "jump loop", "air"], "idle"],
  land: [["land", "jump land", "jump end"], "idle"],
  crouch: [["crouch", "crouch idle"], "idle"],
  crouchWalk: [["crouch walk", "crouch forward", "sneak"], "walk"],
  prone: [["prone", "prone idle", "crawl idle"], "crouch"],
  crawl: [["crawl", "prone forward"], "crouchWalk"],
  ride: [["ride", "horse ride", "drive"], "idle"],
  dash: [["dash", "dodge forward", "dodge", "roll"], "sprint"],
  slide: [["slide"], "crouch"],
  climb: [["climb", "ladder", "climb ladder"], "fall"],
  mantle: [["mantle", "vault", "climb up", "ledge climb"], "climb"],
  hang: [["hang", "hang idle", "ledge idle"], "fall"],
  wallSlide: [["wall slide"], "fall"],
  wallRun: [["wall run"], "run"],
  tread: [["tread", "tread water", "swim idle"], "fall"],
  swim: [["swim"], "tread"],
  fly: [["fly"], "fall"],
} as const;

export type Role = keyof typeof ROLES;

const SPELLINGS: Record<string, string> = {
  fwd: "forward",
  running: "run",
  jogging: "jog",
  swimming: "swim",
  sliding: "slide",
  riding: "ride",
  driving: "drive",
  dodging: "dodge",
  idling: "idle",
  crouched: "crouch",
};
/** Words that tell nothing of a clip, and words that make it unfit: a wind-up, another direction, or no loop. */
const IDLE_WORDS = /^(.|loop|cycle|forward|anim|action|in|place)$/;
const UNFIT = /^(start|stop|back|backwards?|left|right|strafe|turn|to|death|die|hit|attack|lie|sit|pose)$/;

function wordsOf(name: string): string[] {
  const words = name
    .slice(name.lastIndexOf("|") + 1)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]+/g);
  return (words ?? []).map((word) => SPELLINGS[word] ?? word.replace(/ing$/, ""));
}

/** The role that a name says most of, and how many of its words are left over. */
function readName(name: string): { role: Role; rest: number } | undefined {
  const words = wordsOf(name);
  if (words.some((word) => UNFIT.test(word))) return undefined;
  const [best] = (Object.keys(ROLES) as Role[])
    .flatMap((role) => ROLES[role][0].map((text) => ({ role, wanted: text.split(" ") })))
    .filter(({ wanted }) => wanted.every((word) => words.includes(word)))
    .sort((a, b) => b.wanted.length - a.wanted.length);
  return (
    best && {
      role: best.role,
      rest: words.filter((word) => !best.wanted.includes(word) && !IDLE_WORDS.test(word)).length,
    }
  );
}

export function findClip(names: readonly string[], name: string): number {
  if (names.includes(name)) return names.indexOf(name);
  throw new SurefootError(
    `the clip is '${name}', but must be one of the model's: ${names.join(", ") || "it has none"}`,
  );
}

/** The place among `names` of the clip for each role that has one. Those that are `given` win. */
export function castRoles(names: readonly string[], given: Partial<Record<Role, string | null>>): Map<Role, number> {
  const read = names.flatMap((name, index) => [readName(name)].flatMap((found) => (found ? { ...found, index } : [])));
  const cast = new Map<Role, number>();
  for (const { role, index } of read.sort((a, b) => a.rest - b.rest)) if (!cast.has(role)) cast.set(role, index);
  for (const [role, name] of Object.entries(given) as [Role, string | null][]) {
    if (!Object.hasOwn(ROLES, role))
      throw new SurefootError(`clips: unknown role \`${role}\`, expected one of ${Object.keys(ROLES).join(", ")}`);
    if (name === null) cast.delete(role);
    else cast.set(role, findClip(names, name));
  }
  return cast;
}

/** `role`, or else the nearest that stands in for it and has a clip. */
export function standIn(cast: ReadonlyMap<Role, number>, role: Role): Role | undefined {
  if (cast.has(role)) return role;
  // A model can have the faster gait alone, or only one clip for the air.
  const twin = ({ walk: "run", fall: "jump", tread: "swim" } as Partial<Record<Role, Role>>)[role];
  if (twin && cast.has(twin)) return twin;
  const next = ROLES[role][1];
  return next && standIn(cast, next);
}
