// Opens a GLB file, as a figure or as a level.

import type { Character } from "surefoot";
import { UP, add, cross, length, scale } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";
import { ClipBlender } from "surefoot/player";
import { trianglesOf } from "surefoot/three";
import type { Object3D, WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

import type { Prop } from "../stage.js";

type Mesh = NonNullable<Prop["mesh"]>;

export function loaderFor(renderer: WebGLRenderer): GLTFLoader {
  const textures = new KTX2Loader().detectSupport(renderer);
  return new GLTFLoader().setDRACOLoader(new DRACOLoader()).setKTX2Loader(textures).setMeshoptDecoder(MeshoptDecoder);
}

export async function openGlb(loader: GLTFLoader, file: File): Promise<GLTF> {
  if ((await file.slice(0, 4).text()) !== "glTF") throw new RangeError("it must be a binary glTF file (.glb)");
  return loader.parseAsync(await file.arrayBuffer(), "");
}

/** A figure has a skin, or a clip that says how to stand or to walk. */
export function isFigure({ scene, animations }: GLTF): boolean {
  const { idle, walk, run } = new ClipBlender(animations).roles;
  return Boolean(idle ?? walk ?? run ?? scene.getObjectByProperty("isSkinnedMesh", true));
}

export function meshOf(level: Object3D): Mesh {
  const [vertices, indices] = trianglesOf(level);
  const inThrees = (numbers: Float32Array | Uint32Array): Vec3[] =>
    Array.from({ length: numbers.length / 3 }, (_, at) => [...numbers.subarray(3 * at, 3 * at + 3)] as unknown as Vec3);
  return { vertices: inThrees(vertices), triangles: inThrees(indices) };
}

/** Room to stand: on a floor at the origin, or else on the largest that is not a roof, if the level has roofs. */
export function findStart({ vertices, triangles }: Mesh, hero: Character): Vec3 {
  const { backend, body, config } = hero;
  const cast = (origin: Vec3, way: number, reach: number): Vec3 | undefined =>
    backend.castRay({ origin, direction: scale(UP, way), length: reach, caster: body })?.point;
  const floors = triangles
    .map((corners) => {
      const [a, b, c] = corners.map((index) => vertices[index]) as [Vec3, Vec3, Vec3];
      const normal = cross(add(b, a, -1), add(c, a, -1));
      return { middle: scale(add(add(a, b), c), 1 / 3), size: normal[1] > 0.9 * length(normal) ? normal[1] : 0 };
    })
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, 200)
    .map(({ middle }) => middle);
  const fits = (feet: Vec3 | undefined): feet is Vec3 =>
    feet !== undefined && hero.fits(add(feet, UP, 0.1), config.capsule);
  const roomy = floors.filter(fits);
  const start = [cast(UP, -1, 3)].find(fits) ?? roomy.find((feet) => cast(add(feet, UP), 1, 1000)) ?? roomy[0];
  if (!start) throw new RangeError("it has no floor with room to stand: a level must be in metres, with Y up");
  return add(start, UP, 0.1);
}
