// Plays a scene. docs/scenes.md describes scene files and traces.

import { Character } from "surefoot";
import type { CharacterEvent, ContactKind, Input } from "surefoot";
import { loadFiles } from "surefoot/internal/files";
import { UP, ZERO, add, dot, length, multiply, rotate, scale, turnBetween } from "surefoot/internal/vector";
import type { Quat, Vec3 } from "surefoot/internal/vector";
import { decodeSnapshot, initStorage, mapIds } from "surefoot/storage";

import type { AnyStage, Engine, Prop } from "./stage.js";

const TIME_SLACK = 1e-6;
const MODES =
  "dash wall_slide mantle ladder swim root_motion move_to fly noclip slide hang wall_run prone ride climb slope_slide".split(
    " ",
  );
const [files] = await Promise.all([loadFiles(), initStorage()]);

type Cue = Partial<
  Record<"jump" | "sprint" | "dash" | "crouch" | "drop_down" | "fly" | "noclip" | "prone" | "climb", boolean>
> & {
  from?: number;
  move?: [number, number];
  look?: [number, number];
  vertical?: number;
  destination?: Vec3;
  water?: { surface: Vec3; flow?: Vec3 };
  up?: Vec3;
  gravity?: Vec3;
  raw?: object;
  root_motion?: { displacement?: Vec3; turn?: number; is_additive?: boolean; ignores_gravity?: boolean };
};
interface Call {
  knockback?: Vec3;
  launch?: Vec3;
  teleport?: Vec3;
  time_scale?: number;
  lock_to_plane?: Vec3;
  ignore?: number;
  set_config?: object;
  restore?: object;
  mount?: [number, { offset: Vec3; facing?: Vec3 }];
  hold?: [number, { offset: Vec3; max_force?: number; reach?: number; follows_look?: boolean }];
  throw?: Vec3;
  move_to?: { target: Vec3; seconds: number; arc_height?: number; body?: number };
}

interface Actor {
  feet: Vec3;
  config?: object;
  snapshot?: object;
}

/** As far as it is read here. The kit checks all of it. */
export interface Scene {
  hz: number;
  seconds: number;
  gravity: Vec3;
  character: Actor;
  bodies: (Prop & { name?: string; motion?: { from?: number; velocity?: Vec3; spin?: Vec3 }[] })[];
  input?: Cue[];
  kicks?: { at: number; velocity: Vec3 }[];
  commands?: { at: number; call: Call | "disable" | "resume" | "dismount" | "release" }[];
  others?: (Actor & { name: string; input?: Cue[] })[];
  restarts?: number[];
  planet?: string;
  report?: string[];
}

/** The last of the entries, which are in the order of their times, that has begun. */
function current<T extends { from?: number }>(entries: T[] = [], time: number): T | undefined {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle]?.from ?? 0) <= time + TIME_SLACK) low = middle + 1;
    else high = middle;
  }
  return entries[low - 1];
}

function inOrder<T extends { from?: number }>(entries: T[] = []): T[] {
  return entries.toSorted((a, b) => (a.from ?? 0) - (b.from ?? 0));
}

function inputAt(cues: Cue[] | undefined, time: number, dt: number): Input {
  const {
    raw,
    move: [x, z] = [0, 0],
    drop_down: dropDown = false,
    look,
    root_motion: root,
    ...rest
  } = current(cues, time) ?? {};
  if (raw) return files.input(raw);
  const input: Input = { ...rest, dropDown, movement: [x, 0, z] };
  if (look) input.look = [look[0], 0, look[1]];
  if (root) {
    const {
      displacement = ZERO,
      turn = 0,
      is_additive: additive = false,
      ignores_gravity: ignoresGravity = false,
    } = root;
    input.rootMotion = { displacement: scale(displacement, dt), turn: turn * dt, additive, ignoresGravity };
  }
  return input;
}

function reading(name: string, hero: Character, events: CharacterEvent[]): number {
  const [pose, state] = [hero.pose(), hero.state];
  const count = (wanted: ContactKind): number => hero.contacts.filter(({ kind }) => kind === wanted).length;
  const began = hero.touchEvents.filter((touch) => touch.began);
  const numbers: Record<string, number> = {
    height: pose.height,
    eye: dot(add(pose.eye, hero.feet, -1), pose.up),
    foot_drop: dot(add(hero.feet, pose.feet, -1), pose.up),
    pitch: (pose.pitch * 180) / Math.PI,
    up_y: pose.up[1],
    holding: Number(state.held !== undefined),
    facing_x: state.facing[0],
    facing_z: state.facing[2],
    air_time: state.airTime,
    pace: length(state.relativeVelocity),
    at_ledge: Number(state.atLedge),
    arrived: Number(state.arrived),
    root_motion_made: length(state.rootMotionMade),
    impact: events.find((event) => event.kind === "landed")?.impactSpeed ?? 0,
    grounds: count("ground"),
    walls: count("wall"),
    ceilings: count("ceiling"),
    touches_began: began.length,
    touches_ended: hero.touchEvents.length - began.length,
    closing_speed: Math.max(0, ...began.map(({ closingSpeed }) => closingSpeed)),
    blocked: Number(hero.blockedBy !== undefined),
  };
  if (name === "jumped" || name === "crushed") return Number(events.some(({ kind }) => kind === name));
  if (MODES.includes(name)) return Number(state.mode === name);
  if (numbers[name] === undefined)
    throw new RangeError(`the column is \`${name}\`, which the web's replay cannot print`);
  return numbers[name];
}

/** Deals the kicks and the commands whose time `begins`. */
function playScript(
  scene: Scene,
  stage: AnyStage,
  bodies: unknown[],
  hero: Character,
  restore: (character: Character, snapshot: object) => void,
  begins: (time: number) => boolean,
): void {
  const { backend } = stage;
  const idAt = (place: number): number => {
    if (bodies[place] === undefined)
      throw new RangeError(`the body is ${String(place)}, but must be a place in \`bodies\`, from 0`);
    return stage.idOf(bodies[place]);
  };
  for (const { velocity } of scene.kicks?.filter(({ at }) => begins(at)) ?? []) {
    backend.setLinearVelocity(hero.body, add(backend.bodyState(hero.body)?.velocity ?? ZERO, velocity));
  }
  for (const { call } of scene.commands?.filter(({ at }) => begins(at)) ?? []) {
    if (typeof call === "string") hero[call]();
    else if (call.knockback) hero.knockback(call.knockback);
    else if (call.launch) hero.launch(call.launch);
    else if (call.teleport) hero.teleport(call.teleport);
    else if (call.time_scale !== undefined) hero.setTimeScale(call.time_scale);
    else if (call.lock_to_plane) hero.lockToPlane(call.lock_to_plane);
    else if (call.ignore !== undefined) hero.setIgnored({ body: idAt(call.ignore) });
    else if (call.set_config) hero.resetConfig(files.config(call.set_config));
    else if (call.restore) restore(hero, call.restore);
    else if (call.mount) hero.mount({ body: idAt(call.mount[0]) }, call.mount[1]);
    else if (call.throw) hero.throw(call.throw);
    else if (call.hold) {
      const [body, { max_force: maxForce, follows_look: followsLook = false, ...rest }] = call.hold;
      hero.hold(idAt(body), { ...rest, maxForce, followsLook });
    } else if (call.move_to) {
      const { target, seconds, arc_height: arcHeight = 0, body } = call.move_to;
      hero.moveTo(target, seconds, typeof body === "number" ? { arcHeight, body: idAt(body) } : { arcHeight });
    } else throw new RangeError(`the command is \`${Object.keys(call).join()}\`, which the web's replay cannot play`);
  }
}

/** Turns input so that up is away from the scene's planet, if it has one. */
function planetOf(scene: Scene, hero: Character): (input: Input) => Input {
  const planet = scene.bodies.find(({ name }) => name !== undefined && name === scene.planet);
  let frame: Quat = [0, 0, 0, 1];
  return (input) => {
    if (!planet) return input;
    const outward = add(hero.pose().center, planet.at, -1);
    const up = scale(outward, 1 / length(outward));
    frame = multiply(turnBetween(rotate(frame, UP), up), frame);
    return {
      ...input,
      up,
      movement: rotate(frame, input.movement ?? ZERO),
      gravity: scale(up, -length(scene.gravity)),
    };
  };
}

/** The trace of `scene`, as CSV. */
export function replayOn(engine: Engine, scene: Scene): string {
  if (scene.restarts?.length) throw new RangeError("the scene has `restarts`, which the web's replay cannot play");
  const config = files.scene(scene);
  const [exact, dt] = [scene.seconds * scene.hz, 1 / scene.hz];
  const ticks = exact % 2 === 0.5 ? Math.floor(exact) : Math.round(exact);
  const stage = engine(scene.gravity);
  const props = scene.bodies.map((prop) => ({ ...prop, motion: inOrder(prop.motion), body: stage.add(prop) }));
  const [cues, bodies] = [inOrder(scene.input), props.map(({ body }) => body)];
  const hero = new Character(stage.backend, scene.character.feet, config);
  const others = (scene.others ?? []).map((other) => ({
    ...other,
    input: inOrder(other.input),
    character: new Character(stage.backend, other.feet, files.config(other.config ?? {})),
  }));
  const restore = (character: Character, snapshot: object): void => {
    const ids = [...bodies.map((body) => stage.idOf(body)), ...others.map((other) => other.character.body), hero.body];
    const body = (place: number): number => ids[place] ?? Number.MAX_SAFE_INTEGER;
    character.restore(mapIds(decodeSnapshot(files.snapshot(snapshot)), { body }));
  };
  for (const { character, snapshot } of [{ ...scene.character, character: hero }, ...others])
    if (snapshot) restore(character, snapshot);
  const [named, report, onPlanet] = [props.filter(({ name }) => name), scene.report ?? [], planetOf(scene, hero)];
  const columns = [...named, ...others].flatMap(({ name = "" }) => [`${name}.x`, `${name}.y`, `${name}.z`]);
  const lines = [["t", "x", "y", "z", "grounded", ...columns, ...report].join()];

  for (let tick = 0; tick < ticks; tick++) {
    const time = tick * dt;
    for (const { body, motion } of props.filter(({ kind }) => kind === "kinematic")) {
      const { velocity = ZERO, spin = ZERO } = current(motion, time) ?? {};
      stage.drive(body, velocity, spin, dt);
    }
    playScript(
      scene,
      stage,
      bodies,
      hero,
      restore,
      (at) => at <= time + TIME_SLACK && (tick === 0 || at > time - dt + TIME_SLACK),
    );
    const events = hero.update(onPlanet(inputAt(cues, time, dt)), dt);
    for (const { character, input } of others) character.update(inputAt(input, time, dt), dt);
    stage.backend.step(dt);
    for (const character of [hero, ...others.map((other) => other.character)]) character.sync();
    const places = [
      ...named.map(({ body }) => stage.placement(body).position),
      ...others.map(({ character }) => character.pose().center),
    ];
    const grounded = Number(hero.state.jumpState === "grounded");
    lines.push(
      [
        time + dt,
        ...hero.feet,
        grounded,
        ...places.flat(),
        ...report.map((name) => reading(name, hero, events)),
      ].join(),
    );
  }
  for (const character of [hero, ...others.map((other) => other.character)]) character.destroy();
  stage.destroy();
  return lines.join("\n") + "\n";
}
