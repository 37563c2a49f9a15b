// Runs the characters of one scene. They tick inside Havok's step, and so after the scene has written its nodes to their bodies.

import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { HP_BodyId, HP_ShapeId, HP_WorldId } from "@babylonjs/havok";

import type { BodyId, Mark } from "../backend.js";
import type { Character } from "../character.js";
import { SurefootError, checkObject } from "../error.js";
import { HavokBackend } from "../havok/index.js";
import type { HavokModule } from "../havok/index.js";
import { intercept } from "../intercept.js";
import type { Vec3Like } from "../vector.js";
import { Collisions } from "./collisions.js";
import { insidesOf } from "./insides.js";

export interface Ticking {
  readonly character: Character;
  /** Comes when the scene is about to step its physics. */
  prepare(): void;
  tick(dt: number): void;
  sync(): void;
  /** Tells the game what the ticks have brought. */
  notify(): void;
  draw(alpha: number, elapsed: number): void;
  dispose(): void;
}

const stages = new WeakMap<HavokPlugin, Stage>();

export class Stage {
  readonly backend: HavokBackend;
  readonly actors = new Map<PhysicsBody, Ticking>();

  private constructor(
    private readonly scene: Scene,
    readonly plugin: HavokPlugin,
  ) {
    this.backend = new HavokBackend(plugin._hknp as HavokModule, plugin.world as HP_WorldId);
    this.backend.stepListener = {
      before: (dt) => this.actors.forEach((actor) => actor.tick(dt)),
      after: () => this.actors.forEach((actor) => actor.sync()),
    };
    new Collisions(plugin, this.backend, () => [...this.actors.values()].map(({ character }) => character));
    // A character's node is where it is drawn, which is no place to put its body back to.
    intercept(plugin, "setPhysicsBodyTransformation", (write, body, node) => {
      if (!this.actors.has(body)) write(body, node);
    });
    intercept(plugin, "executeStep", (step, dt, bodies) => {
      this.actors.forEach((actor) => actor.prepare());
      step(dt, bodies);
      this.actors.forEach((actor) => actor.notify());
    });
    const stopCounting = intercept(scene, "_advancePhysicsEngineStep", (advance, milliseconds) => {
      this.backend.noteFrame(Math.max(milliseconds, 0) / 1000);
      advance(milliseconds);
    });
    const drawing = scene.onBeforeRenderObservable.add(() => this.draw(), undefined, true);
    intercept(plugin, "dispose", (dispose) => {
      this.actors.forEach((actor) => actor.dispose());
      scene.onBeforeRenderObservable.remove(drawing);
      stopCounting();
      dispose();
    });
  }

  static of(scene: Scene): Stage {
    const plugin = (scene as Partial<Scene> | undefined)?.getPhysicsEngine?.()?.getPhysicsPlugin() as
      HavokPlugin | undefined;
    if (!plugin?._hknp)
      throw new SurefootError(
        "the scene has no Havok physics: call `scene.enablePhysics(gravity, new HavokPlugin(true, havok))`",
      );
    if (scene.floatingOriginMode && !insidesOf(plugin)._disableWorldRegions)
      throw new SurefootError(
        "the scene's physics is split into world regions, but must be one: give the plugin `disableWorldRegions`",
      );
    const stage = stages.get(plugin) ?? new Stage(scene, plugin);
    stages.set(plugin, stage);
    return stage;
  }

  idOf(body: PhysicsBody, instance = 0): BodyId {
    const data = (body.numInstances > 0 ? body._pluginDataInstances[instance] : body._pluginData) as
      { hpBodyId: HP_BodyId } | undefined;
    if (!data) throw new SurefootError("the body is not in the physics world: was it disposed?");
    return this.backend.track(data.hpBodyId);
  }

  bodyOf(id: BodyId | undefined): PhysicsBody | undefined {
    if (id === undefined || !this.backend.bodyState(id)) return undefined;
    return insidesOf(this.plugin)._bodies.get(this.backend.rigidBody(id)[0])?.body;
  }

  /** With no sub-steps, each frame ends on a tick. */
  private draw(): void {
    const { scene } = this;
    const [subStep, elapsed] = [scene.getPhysicsEngine()?.getSubTimeStep() ?? 0, (scene.deltaTime || 0) / 1000];
    const alpha = subStep > 0 ? Math.min(scene._physicsTimeAccumulator / subStep, 1) : 1;
    this.actors.forEach((actor) => actor.draw(alpha, elapsed));
  }
}

export function stageOf(body: PhysicsBody): Stage {
  checkObject("the body's node", (body as Partial<PhysicsBody> | undefined)?.transformNode, "that of a `PhysicsBody`");
  return Stage.of(body.transformNode.getScene());
}

/** The backend of a scene, for casts and for characters that you update yourself. */
export function backendOf(scene: Scene): HavokBackend {
  return Stage.of(scene).backend;
}

/** The id by which a `Character` knows a body, or one of its thin instances. */
export function idOf(body: PhysicsBody, instance?: number): BodyId {
  return stageOf(body).idOf(body, instance);
}

/** The body with the id that a `Character` gives, as in its `state.ground.body`. */
export function bodyOf(scene: Scene, id: BodyId | undefined): PhysicsBody | undefined {
  return Stage.of(scene).bodyOf(id);
}

/** Marks a body's shape as ice, a conveyor, water and so on, or one `shape` in its container. Bodies that share a shape share its mark. */
export function setMark(body: PhysicsBody, mark: Mark<Vec3Like> | undefined, shape?: PhysicsShape): void {
  const [{ backend }, marked] = [stageOf(body), shape ?? body.shape];
  if (!marked) throw new SurefootError("the body has no shape, but must have one to mark");
  backend.setMark(marked._pluginData as HP_ShapeId, mark);
}
