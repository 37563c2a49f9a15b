import type { Pose } from "surefoot";
import * as THREE from "three";

import type { Piece, Place } from "./level.js";
import type { Placed } from "./world.js";

const SKY = 0x9ec2eb;
const TO_SUN = new THREE.Vector3(11, 20, 9);

export class View {
  readonly renderer: THREE.WebGLRenderer;
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(60, 1, 0.1, 1000);
  private readonly sun = new THREE.DirectionalLight(0xfff6e4, 2.2);
  private level: THREE.Object3D = new THREE.Group();
  private meshes = new Map<Placed, THREE.Mesh>();

  constructor(canvas: HTMLCanvasElement) {
    const { sun, camera, scene } = this;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = sun.castShadow = true;
    sun.shadow.normalBias = 0.04;
    sun.shadow.mapSize.set(2048, 2048);
    Object.assign(sun.shadow.camera, { left: -24, right: 24, top: 24, bottom: -24 });
    scene.add(sun, sun.target, new THREE.HemisphereLight(0xcddeff, 0x707070, 1.5)).background = new THREE.Color(SKY);
    new ResizeObserver(() => {
      this.renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2));
      Object.assign(camera, { aspect: canvas.clientWidth / canvas.clientHeight }).updateProjectionMatrix();
    }).observe(canvas);
  }

  showPieces(placed: Placed[], places: Place[]): void {
    const meshes = new Map(placed.map((each) => [each, meshOf(each.piece)]));
    const grid = new THREE.GridHelper(96, 48, 0x6d747d, 0x6d747d).translateY(0.005).translateZ(-18);
    grid.scale.z = 2 / 3;
    this.showModel(new THREE.Group().add(grid, ...meshes.values(), ...places.map(signOf)));
    this.meshes = meshes;
  }

  showModel(level: THREE.Object3D): void {
    discard(this.level);
    this.meshes.clear();
    this.add((this.level = level));
  }

  add(object: THREE.Object3D): void {
    object.traverse((part) => {
      if (part instanceof THREE.Mesh)
        part.castShadow = part.receiveShadow = !(part.material as THREE.Material).transparent;
    });
    this.scene.add(object);
  }

  draw({ feet }: Pose, alpha: number): void {
    for (const [{ from, to }, mesh] of this.meshes) {
      mesh.position.set(...from.position).lerp(new THREE.Vector3(...to.position), alpha);
      mesh.quaternion.set(...from.rotation).slerp(new THREE.Quaternion(...to.rotation), alpha);
    }
    for (const sign of this.level.children.filter((child) => child instanceof THREE.Sprite))
      sign.material.opacity = THREE.MathUtils.smoothstep(sign.position.distanceTo(this.camera.position), 4, 7);
    // The shadows move in strides, as their edges would otherwise crawl.
    this.sun.target.position
      .set(...feet)
      .divideScalar(8)
      .round()
      .multiplyScalar(8);
    this.sun.position.addVectors(this.sun.target.position, TO_SUN);
    this.renderer.render(this.scene, this.camera);
  }
}

/** Takes an object out of the scene, and frees its geometry. */
export function discard(object: THREE.Object3D): void {
  object.removeFromParent().traverse((part) => (part as Partial<THREE.Mesh>).geometry?.dispose());
}

function meshOf({ box: [x, y, z] = [0, 0, 0], color = 0xffffff, mark }: Piece): THREE.Mesh {
  const water = mark?.kind === "water" ? { transparent: true, opacity: 0.55, side: THREE.DoubleSide } : {};
  return new THREE.Mesh(new THREE.BoxGeometry(2 * x, 2 * y, 2 * z), new THREE.MeshLambertMaterial({ color, ...water }));
}

function signOf({ name, hint, feet: [x, y, z] }: Place): THREE.Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 128 });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "#0009";
  pen.roundRect(0, 0, 512, 128, 20);
  pen.fill();
  Object.assign(pen, { fillStyle: "#fff", textAlign: "center", font: "bold 48px system-ui, sans-serif" });
  pen.fillText(name, 256, 56, 490);
  pen.font = "30px system-ui, sans-serif";
  pen.fillText(hint, 256, 102, 490);
  const sign = new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(canvas) }));
  sign.position.set(x, y + 3.3, z - 3);
  sign.scale.set(3.2, 0.8, 1);
  return sign;
}
