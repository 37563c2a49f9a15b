import type { Pose } from "surefoot";
import * as THREE from "three";

import type { Placement } from "../stage.js";
import type { Piece } from "./level.js";
import type { Player } from "./player.js";

const [RADIUS, HEIGHT, BOOM] = [0.4, 2, 6];

export class View {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly camera = new THREE.PerspectiveCamera(70, 1, 0.05, 200);
  private readonly hero: THREE.Mesh;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    const sun = new THREE.DirectionalLight(0xfff6e4, 2.2);
    sun.position.set(11, 20, 7);
    sun.castShadow = true;
    sun.shadow.normalBias = 0.03;
    sun.shadow.mapSize.set(2048, 2048);
    Object.assign(sun.shadow.camera, { left: -18, right: 18, top: 18, bottom: -18 });
    const grid = new THREE.GridHelper(60, 60, 0x5d646d, 0x5d646d).translateY(0.01);
    this.scene.add(sun, grid, new THREE.HemisphereLight(0xcddeff, 0x505050, 1.2)).background = new THREE.Color(
      0x9ec2eb,
    );
    this.hero = this.addMesh(
      new THREE.CapsuleGeometry(RADIUS, HEIGHT - 2 * RADIUS, 8, 24).translate(0, HEIGHT / 2, 0),
      0xff8030,
    );
    this.resize();
    addEventListener("resize", () => this.resize());
  }

  /** Returns a function that puts the piece between two placements. */
  add({ box: [x, y, z], color }: Piece): (from: Placement, to: Placement, alpha: number) => void {
    const mesh = this.addMesh(new THREE.BoxGeometry(2 * x, 2 * y, 2 * z), color);
    return (from, to, alpha) => {
      mesh.position.set(...from.position).lerp(new THREE.Vector3(...to.position), alpha);
      mesh.quaternion.set(...from.rotation).slerp(new THREE.Quaternion(...to.rotation), alpha);
    };
  }

  draw(pose: Pose, { yaw, pitch, firstPerson }: Player): void {
    this.hero.position.set(...pose.feet);
    this.hero.scale.y = pose.height / HEIGHT;
    this.camera.position.set(...pose.eye);
    this.camera.rotation.set(pitch, yaw, 0, "YXZ");
    if (!firstPerson) this.camera.translateZ(BOOM);
    this.renderer.render(this.scene, this.camera);
  }

  private addMesh(geometry: THREE.BufferGeometry, color: number): THREE.Mesh {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
    mesh.castShadow = mesh.receiveShadow = true;
    this.scene.add(mesh);
    return mesh;
  }

  private resize(): void {
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
