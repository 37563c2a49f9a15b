import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { SurefootError } from "../error.js";
import type { Input } from "../input.js";
import { Player as AnyPlayer } from "../player/player.js";
import type { PlayerOptions } from "../player/player.js";
import type { Pose } from "../readings.js";
import { lookRotation, scale, toVec3 } from "../vector.js";
import type { Vec3 } from "../vector.js";
import { CharacterController } from "./controller.js";

export interface BabylonPlayerOptions extends PlayerOptions {
  /** A camera of yours, which is left alone: the character is steered by the way that it looks. */
  camera?: Camera;
}

/** The camera that a disposed player has left to a scene. */
const spareCameras = new WeakMap<Scene, TargetCamera>();

function takeCamera(scene: Scene): TargetCamera {
  const spare = spareCameras.get(scene);
  spareCameras.delete(scene);
  return spare && !spare.isDisposed() ? spare : new TargetCamera("player", Vector3.Zero(), scene);
}

/** Steers a character by keyboard, gamepad and touch. Unless it is given a camera, it makes the scene's, which circles the character. */
export class Player extends AnyPlayer {
  readonly camera: Camera;
  private readonly ownCamera: TargetCamera | undefined;
  private readonly observers: { remove(): void }[];
  private hidden: AbstractMesh[] | undefined;

  constructor(
    private readonly controller: CharacterController,
    { camera, ...options }: BabylonPlayerOptions = {},
  ) {
    if (!(controller instanceof CharacterController))
      throw new SurefootError("a player's first argument must be a `CharacterController`");
    const scene = controller.node.getScene();
    const canvas = scene.getEngine().getInputElement() as HTMLElement;
    const orbit = !camera && options.orbit !== false;
    super(controller.character, canvas, { ...options, orbit }, !scene.useRightHandedSystem);
    if (orbit) {
      this.ownCamera = scene.activeCamera = takeCamera(scene);
      Object.assign(this.ownCamera, {
        minZ: 0.05,
        fov: 1,
        rotationQuaternion: new Quaternion(),
        updateUpVectorFromRotation: true,
      });
    }
    this.camera = this.ownCamera ?? camera ?? (scene.activeCamera as Camera);
    controller.driver = () => this.take();
    this.observers = [
      controller.onFrameObservable.add(({ pose, elapsed }) => this.follow(pose, elapsed), undefined, true),
      controller.onDisposeObservable.add(() => this.dispose()),
    ];
  }

  /** The input for one tick. The controller asks for it. */
  override take(): Input {
    const scene = this.controller.node.getScene();
    const camera = this.isOrbiting ? undefined : this.ownCamera ? scene.activeCamera : this.camera;
    if (!camera) return super.take();
    // It would turn the camera that it steers by, and go round in circles.
    if (camera.isDescendantOf(this.controller.node)) this.controller.turns = false;
    const along = (axis: Vector3): Vec3 => toVec3(camera.getDirection(axis));
    return super.take({ forward: along(Vector3.Forward(scene.useRightHandedSystem)), top: along(Vector3.Up()) });
  }

  /** Its camera stays in the scene, so that there is one to draw with, and the next player gets it. */
  dispose(): void {
    for (const observer of this.observers) observer.remove();
    this.controller.driver = undefined;
    this.hide(false);
    if (this.ownCamera) spareCameras.set(this.ownCamera.getScene(), this.ownCamera);
    this.destroy();
  }

  private follow(pose: Pose, elapsed: number): void {
    const [view, camera] = [this.update(pose, elapsed), this.ownCamera];
    this.hide(view?.isInside ?? false);
    if (!view || !camera) return;
    camera.position.set(...view.position);
    // In a left-handed scene a camera looks along its +Z.
    const minusZ = scale(view.forward, camera.getScene().useRightHandedSystem ? 1 : -1);
    camera.rotationQuaternion?.set(...lookRotation(minusZ, view.top));
  }

  private hide(isHidden: boolean): void {
    if (isHidden === (this.hidden !== undefined)) return;
    const { node } = this.controller;
    const meshes =
      this.hidden ??
      [node, ...node.getChildMeshes()]
        .filter((mesh) => mesh instanceof AbstractMesh)
        .filter(({ isVisible }) => isVisible);
    for (const mesh of meshes) mesh.isVisible = !isHidden;
    this.hidden = isHidden ? meshes : undefined;
  }
}
