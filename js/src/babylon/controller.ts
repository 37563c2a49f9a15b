import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeCapsule } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { Character } from "../character.js";
import type { CharacterOptions } from "../character.js";
import { SurefootError } from "../error.js";
import type { CharacterEvent, Config, ContactKind } from "../generated.js";
import { Controls } from "../input.js";
import type { Input } from "../input.js";
import type { Pose, TouchEvent } from "../readings.js";
import { add, invert, length, multiply, pitched, rotate } from "../vector.js";
import type { Quat, Vec3, Vec3Like } from "../vector.js";
import { NodeDriver } from "./node.js";
import { Stage } from "./stage.js";
import type { Ticking } from "./stage.js";

/** A write that moves the node by less than this many radii keeps its jump and its speed. */
const NUDGE = 1;

/** A body that a character has begun or ceased to touch. The normal is towards the character. */
export type Touch = { kind: ContactKind; body: PhysicsBody | undefined } & (
  { began: true; point: Vector3; normal: Vector3; closingSpeed: number } | { began: false }
);

/** A character that ticks with the scene's physics, and moves a node. */
export class CharacterController implements Ticking {
  /** For its state, its settings and its commands. */
  readonly character: Character;
  /** What triggers, rays and collisions name. The filter masks of its shape are the character's. */
  readonly body: PhysicsBody;
  readonly node: TransformNode;
  /** What is held, or a function that is asked for that in each frame and in each tick. A tap between two ticks reaches the next. */
  input: Input<Vec3Like> | (() => Input<Vec3Like>) = {};
  /** Whether the node turns so that its +Z is the way that the character faces. */
  turns = true;
  readonly onEventObservable = new Observable<CharacterEvent>();
  readonly onTouchObservable = new Observable<Touch>();
  /** Comes in each frame once the node is placed: the time to place a camera. The pose is used again in the next. */
  readonly onFrameObservable = new Observable<{ pose: Pose; elapsed: number }>();
  readonly onDisposeObservable = new Observable<CharacterController>();
  /**
   * A player that steers it.
   * @internal
   */
  driver: (() => Input) | undefined;
  private readonly stage: Stage;
  private readonly nodeDriver: NodeDriver;
  private readonly controls: Controls;
  private readonly pose: Pose;
  /** The shape that was made for a node with no body. */
  private readonly ownShape: PhysicsShape | undefined;
  private readonly events: CharacterEvent[] = [];
  private readonly touches: TouchEvent[] = [];
  private filter = "";
  /** The body's rotation, and how the character stood, when it last had the body. */
  private upright: { rotation: Quat; pose: Pose } | undefined;
  private isDisposed = false;

  /**
   * Takes over a body, or gives one to a node. A mesh stands on its lowest point, and a node with no body and no geometry, such
   * as a glTF's root, on its origin.
   */
  constructor(target: TransformNode | PhysicsBody, config: Config<Vec3Like> = {}, options: CharacterOptions = {}) {
    const node = target instanceof PhysicsBody ? target.transformNode : target;
    if (typeof (node as Partial<TransformNode> | undefined)?.getAbsolutePosition !== "function")
      throw new SurefootError("a controller's first argument must be a `TransformNode`, a mesh or a `PhysicsBody`");
    const [scene, given] = [node.getScene(), target instanceof PhysicsBody ? target : node.physicsBody];
    [this.node, this.stage] = [node, Stage.of(scene)];
    if (given && this.stage.actors.has(given)) throw new SurefootError(`'${node.name}' has a controller already`);
    this.controls = new Controls();
    node.computeWorldMatrix(true);
    this.body = given ?? new PhysicsBody(node, PhysicsMotionType.DYNAMIC, false, scene);
    if (!given) this.body.shape = this.ownShape = new PhysicsShapeCapsule(Vector3.Zero(), Vector3.Up(), 0.1, scene);
    try {
      this.character = new Character(this.stage.backend, { body: this.stage.idOf(this.body) }, config, options);
    } catch (error) {
      this.release();
      throw error;
    }
    this.pose = this.character.pose();
    this.nodeDriver = new NodeDriver(node, this.pose.up, Boolean(given));
    this.character.teleport(this.feetOfNode());
    if (this.nodeDriver.facing) this.character.setFacing(this.nodeDriver.facing);
    this.stage.actors.set(this.body, this);
    node.onDisposeObservable.add(() => this.dispose(), undefined, true);
  }

  /** Sets whether it passes through a body. */
  setIgnored(other: PhysicsBody, isIgnored = true): void {
    for (let instance = 0; instance < Math.max(other.numInstances, 1); instance++)
      this.character.setIgnored({ body: this.stage.idOf(other, instance) }, isIgnored);
  }

  /** Ends the character. A body that was yours stays as an ordinary one. Disposing of the node or of the scene does this too. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.onDisposeObservable.notifyObservers(this);
    this.stage.actors.delete(this.body);
    this.character.detach();
    this.body.disableSync = false;
    this.release();
    for (const observable of [
      this.onEventObservable,
      this.onTouchObservable,
      this.onFrameObservable,
      this.onDisposeObservable,
    ])
      observable.clear();
  }

  /** @internal */
  prepare(): void {
    // `setMotionType` turns that off.
    this.body.disableSync = true;
  }

  /** @internal */
  tick(dt: number): void {
    if (!this.isAlive()) return;
    this.followNode();
    this.followFilter();
    this.controls.set(this.held());
    this.character.update(this.controls.take(), dt, this.events);
    this.touches.push(...this.character.touchEvents);
  }

  /** @internal */
  sync(): void {
    if (this.isAlive()) this.character.sync();
  }

  /** @internal */
  notify(): void {
    for (const event of this.events.splice(0)) this.onEventObservable.notifyObservers(event);
    for (const touch of this.touches.splice(0)) {
      const body = this.stage.bodyOf(touch.body);
      this.onTouchObservable.notifyObservers(
        touch.began
          ? { ...touch, body, point: new Vector3(...touch.point), normal: new Vector3(...touch.normal) }
          : { ...touch, body },
      );
    }
  }

  /** @internal */
  draw(alpha: number, elapsed: number): void {
    if (!this.isAlive()) return;
    this.followNode();
    const pose = this.character.pose(alpha, this.pose);
    const [tumbled, height] = [this.tumbled(pose), this.character.standingHeight];
    const { facing, up } = tumbled ?? (this.turns ? pitched(pose) : pose);
    const center = tumbled ? pose.center : add(pose.feet, up, height / 2);
    if (!this.isLedByNode) this.nodeDriver.place(center, height, up, this.turns ? facing : undefined);
    this.onFrameObservable.notifyObservers({ pose, elapsed });
    if (this.isDisposed) return;
    // What is tapped during a pause is not for the game.
    if (this.node.getScene().physicsEnabled) this.controls.set(this.held());
    else this.driver?.();
  }

  private isAlive(): boolean {
    if (this.body.isDisposed) this.dispose();
    return !this.isDisposed;
  }

  private held(): Input<Vec3Like> {
    const given = typeof this.input === "function" ? this.input() : this.input;
    return this.driver ? { ...this.driver(), ...given } : given;
  }

  /** Whether the body is the game's for now, and goes where the node is put or carried. */
  private get isLedByNode(): boolean {
    return !this.body.disablePreStep && this.stage.backend.rotationIfReleased(this.character.body) !== undefined;
  }

  private feetOfNode(): Vec3 {
    return this.nodeDriver.takeFeet(this.pose.up, this.character.standingHeight);
  }

  /** Heeds what the game has done to the node. */
  private followNode(): void {
    const { character, nodeDriver, pose } = this;
    if (this.isLedByNode) {
      this.stage.backend.setPosition(character.body, add(this.feetOfNode(), pose.up, character.standingHeight / 2));
      return character.sync();
    }
    const facing = nodeDriver.takeTurn(pose.up);
    if (facing) character.setFacing(facing);
    const shift = nodeDriver.shift;
    if (!shift) return;
    const feet = this.feetOfNode();
    if (length(shift) < NUDGE * character.config.capsule.radius) character.shiftOrigin(shift);
    else character.teleport(feet);
  }

  /** The game's shape is no longer in the world, but is where the game sets its masks. */
  private followFilter(): void {
    const { shape } = this.body;
    if (!shape?._pluginData) return;
    const masks = [shape.filterMembershipMask, shape.filterCollideMask] as const;
    if (masks.join() !== this.filter) this.stage.backend.setFilter(this.character.body, ...masks);
    this.filter = masks.join();
  }

  /** How it lies while the body is the game's. */
  private tumbled(pose: Pose): Pick<Pose, "facing" | "up"> | undefined {
    const rotation = this.stage.backend.rotationIfReleased(this.character.body);
    if (!rotation) this.upright = undefined;
    if (!rotation) return undefined;
    this.upright ??= { rotation, pose: structuredClone(pose) };
    const turn = multiply(rotation, invert(this.upright.rotation));
    return { facing: rotate(turn, this.upright.pose.facing), up: rotate(turn, this.upright.pose.up) };
  }

  private release(): void {
    this.controls.destroy();
    if (!this.ownShape) return;
    this.body.dispose();
    this.ownShape.dispose();
  }
}
