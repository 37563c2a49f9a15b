// A character for as long as its `<CharacterController>` is mounted.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";
import type { Object3D } from "three";

import type { ColliderId, Hit } from "../backend.js";
import { Character } from "../character.js";
import { SurefootError } from "../error.js";
import type { CharacterEvent, Config } from "../generated.js";
import { Controls } from "../input.js";
import type { Input } from "../input.js";
import type { Move } from "../move.js";
import { collidersOf } from "../rapier/capsule.js";
import type { Capsule } from "../rapier/capsule.js";
import { fromPoint, fromRotation, toPoint } from "../rapier/convert.js";
import type { Pose, TouchEvent } from "../readings.js";
import { placeAt } from "../three/place.js";
import { UP, ZERO, add, dot, length, lookRotation, pitched, rotate, scale, toVec3 } from "../vector.js";
import type { Vec3Like } from "../vector.js";
import { Between } from "./between.js";
import type { Stage, Ticking } from "./stage.js";

export interface ActorProps {
  /** What is held, or a function that is asked for that in each frame and in each tick. A tap between two ticks reaches the next. */
  input?: Input<Vec3Like> | (() => Input<Vec3Like>);
  /** Where its feet start, in its parent's axes. Later changes do nothing: call `teleport`. */
  position?: Vec3Like;
  /** The way that it faces at first, in its parent's axes. Default: −Z. */
  facing?: Vec3Like;
  /** Its settings, which may change. A size that has no room applies once it has. */
  config?: Config<Vec3Like>;
  /** Moves of your own. Later changes do nothing. */
  moves?: readonly Move[];
  /** Whether its children turn to face the way that it does. Model them facing −Z. Default: true. */
  turns?: boolean;
  /** Whether it stays where it starts until something is below it, as a level that is still loading is not. Default: true. */
  waitForGround?: boolean;
  onEvent?: (event: CharacterEvent, character: Character) => void;
  onTouch?: (touch: TouchEvent, character: Character) => void;
  /** Called in each frame with where it is drawn: the place to put a camera. The pose is used again in the next. */
  onFrame?: (pose: Pose, character: Character, elapsed: number) => void;
}

/** How far down it looks for its level, in metres. */
const DEEPEST = 10_000;
/** How many characters and props it looks past for that. */
const MOST_LOOSE = 32;

export class Actor implements Ticking {
  readonly character: Character;
  /** Those of its children that follow its frames. */
  readonly followers = new Set<(pose: Pose, elapsed: number) => void>();
  /** A child that steers it. */
  driver: (() => Input) | undefined;
  /** Whether its model is hidden from a camera that is inside it. */
  isHidden = false;
  /** Whether the bodies that were mounted with it have their colliders. */
  isSettled = false;
  isPaused = false;
  private readonly controls = new Controls();
  private readonly between: Between;
  private readonly pose: Pose;
  private readonly capsuleId: ColliderId;
  private isWaiting = true;
  private hasLooked = false;
  private isDestroyed = false;
  /** Settings whose size has had no room yet. */
  private deferred: Config<Vec3Like> | undefined;

  /** `object` is the body's, and `feet` the group in that which holds the children. */
  constructor(
    private readonly stage: Stage,
    body: Rapier.RigidBody,
    private readonly object: Object3D,
    private readonly feet: Object3D,
    public props: ActorProps,
  ) {
    const { position = ZERO, facing, config = {}, moves = [] } = props;
    const parent = object.parent as Object3D;
    parent.updateWorldMatrix(true, false);
    try {
      this.character = new Character(stage.backend, { body: stage.backend.track(body) }, config, { moves });
    } catch (error) {
      this.controls.destroy();
      throw error;
    }
    this.pose = this.character.pose();
    this.capsuleId = stage.backend.colliderId((this.capsule as Capsule).collider);
    this.character.teleport(parent.localToWorld(new Vector3(...toVec3(position))));
    const way = new Vector3(...toVec3(facing ?? [0, 0, -1])).transformDirection(parent.matrixWorld).toArray();
    if (Math.abs(dot(way, this.pose.up)) < 0.999) this.character.setFacing(way);
    this.between = new Between(
      object,
      () => this.draw(),
      () => this.isPaused,
    );
    this.fitChildren();
    this.draw();
    stage.actors.add(this);
  }

  /** Whether the latest frame has passed with the physics at a halt. */
  get isStill(): boolean {
    return this.isPaused && !this.between.isStepped;
  }

  setConfig(config: Config<Vec3Like>): void {
    this.deferred = undefined;
    if (this.tryConfig(config)) return;
    this.deferred = config;
    const { capsule, up } = this.character.config;
    this.tryConfig({ ...config, capsule, up });
  }

  /** Sets the body up again, after `<Physics>` has written to its colliders. */
  refit(): void {
    this.capsule?.refit();
  }

  /** Comes before the steps of a frame. */
  beginFrame(elapsed: number): void {
    if (this.isPaused) return;
    this.stage.noteFrame(this, elapsed);
    this.controls.set(this.held());
  }

  tick(dt: number): void {
    const [{ character, stage, props }, capsule] = [this, this.capsule];
    if (!capsule) return;
    capsule.adoptColliders();
    if (this.deferred && this.tryConfig(this.deferred)) this.deferred = undefined;
    this.controls.set(this.held());
    const input = this.controls.take();
    this.isWaiting &&= !this.hasLevel(input, dt);
    if (this.isWaiting) return;
    const [events, touches] = [character.update(input, dt), props.onTouch ? character.touchEvents : []];
    this.between.noteTick();
    if (props.turns ?? true) {
      const { facing, up } = character.pose(1, this.pose);
      capsule.turnTo(lookRotation(facing, up));
    }
    stage.collisions.note(this.capsuleId, character.contacts);
    for (const event of events) props.onEvent?.(event, character);
    for (const touch of touches) props.onTouch?.(touch, character);
  }

  sync(): void {
    if (this.capsule) this.character.sync();
  }

  /** Comes after the steps of a frame. */
  endFrame(elapsed: number): void {
    if (!this.capsule) return;
    this.draw();
    for (const follow of this.followers) follow(this.pose, elapsed);
    this.props.onFrame?.(this.pose, this.character, elapsed);
    // What is tapped during a pause is not for the game.
    if (this.isStill) this.driver?.();
    this.between.isStepped = false;
  }

  /** Its body can be gone by now, and so can its world. */
  destroy(): void {
    const { backend, actors } = this.stage;
    this.isDestroyed = true;
    actors.delete(this);
    this.stage.collisions.forget(this.capsuleId);
    this.between.destroy();
    this.controls.destroy();
    backend.followWorld();
    backend.setLoad(this.character.body, undefined);
    this.character.destroy();
    if (backend.registry.bodies.has(this.character.body)) backend.registry.scan();
  }

  private get capsule(): Capsule | undefined {
    const known = this.isDestroyed ? undefined : this.stage.backend.registry.bodies.get(this.character.body);
    return known?.body.isValid() ? known.capsule : undefined;
  }

  private held(): Input<Vec3Like> {
    const { input = {} } = this.props;
    const given = typeof input === "function" ? input() : input;
    return this.driver ? { ...this.driver(), ...given } : given;
  }

  private draw(): void {
    const { capsule, object } = this;
    if (!capsule) return;
    const pose = this.character.pose(this.between.alpha, this.pose);
    const rotation = capsule.isReleased ? fromRotation(capsule.body.rotation()) : undefined;
    const way = rotation ? { facing: rotate(rotation, [0, 0, -1]), up: rotate(rotation, UP) } : pitched(pose);
    const center = rotation ? pose.center : add(pose.feet, way.up, this.character.standingHeight / 2);
    placeAt(object, center, (this.props.turns ?? true) ? way : undefined);
    if (this.props.turns === false) this.feet.position.copy(this.towardsFeet(pose));
  }

  /** From the capsule's centre to its feet, in the axes of an object that does not turn. */
  private towardsFeet({ feet }: Pose): Vector3 {
    return this.object.worldToLocal(new Vector3(...feet));
  }

  /** Returns whether there was room. */
  private tryConfig(config: Config<Vec3Like>): boolean {
    try {
      this.character.resetConfig(config);
    } catch (error) {
      if (error instanceof SurefootError && error.isNoRoom) return false;
      throw error;
    }
    this.fitChildren();
    return true;
  }

  /** Keeps the children's origin at the feet, while the body's is at the centre. */
  private fitChildren(): void {
    const [{ object, feet }, capsule] = [this, this.capsule as Capsule];
    const size = object.getWorldScale(new Vector3()).y;
    const drop = -this.character.standingHeight / 2 - feet.position.y * size;
    feet.position.y += drop / size;
    for (const own of collidersOf(capsule.body))
      if (own !== capsule.collider)
        own.setTranslationWrtParent(toPoint(add(fromPoint(own.translationWrtParent() ?? toPoint(ZERO)), UP, drop)));
  }

  private hasLevel({ fly, noclip, gravity = this.stage.backend.gravity() }: Input, dt: number): boolean {
    const { character, stage, hasLooked } = this;
    this.hasLooked = true;
    if (this.props.waitForGround === false || fly || noclip || length(gravity) === 0) return true;
    const [origin, { feet }] = [character.pose().center, character];
    const ray = { origin, direction: scale(gravity, 1 / length(gravity)), length: DEEPEST, caster: character.body };
    const sweep = { ...ray, radius: character.config.capsule.radius, halfAxis: ZERO };
    let hit = stage.backend.castRay(ray) ?? stage.backend.castMarked(ray, "water") ?? stage.backend.castShape(sweep);
    // Another character can be waiting too, and a prop can be falling. Only a step shows that.
    const isLoose = ({ surface: { kind, linearVelocity = ZERO } = {} }: Hit): boolean =>
      kind === "character" ||
      (kind === "dynamic" && (!hasLooked || dot(linearVelocity, gravity) > (dot(gravity, gravity) * dt) / 2));
    for (let left = MOST_LOOSE; left > 0 && hit && isLoose(hit); left--)
      hit = stage.backend.castRay({ ...ray, origin: hit.point, caster: hit.surface?.body });
    if (!hit || isLoose(hit)) return false;
    // What is far below it may not be the ground that it is meant for.
    return this.isSettled || dot(add(hit.point, feet, -1), ray.direction) < sweep.radius / 4;
  }
}
