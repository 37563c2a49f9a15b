// Makes the files in examples/playground/game/tests/game/exported. Run it in that folder, with @gltf-transform/cli and
// gltfpack installed by npm there.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";

const file = new Document();
const buffer = file.createBuffer();
const accessor = (type, array) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer);
const surface = (corners, faces) =>
  file
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", new Float32Array(corners)))
    .setIndices(accessor("SCALAR", new Uint16Array(faces)));
const wedge = () =>
  surface(
    [0, 0, 0, 0, 0, 2, 1, 0, 2, 1, 0, 0, 0, 1, 0, 1, 1, 0],
    [1, 2, 5, 1, 5, 4, 0, 4, 5, 0, 5, 3, 0, 1, 4, 2, 3, 5],
  );
const node = (primitive) => file.createNode().setMesh(file.createMesh().addPrimitive(primitive));

// A floor, six wedges that share a mesh, and one that a joint holds up.
const scene = file.createScene();
scene.addChild(node(surface([-9, 0, -9, -9, 0, 9, 12, 0, 9, 12, 0, -9], [0, 1, 2, 0, 2, 3])));
const [row, shared] = [file.createNode().setTranslation([-7, 0.5, -5]), node(wedge()).getMesh()];
for (let at = 0; at < 6; at++) {
  const one = file
    .createNode()
    .setMesh(shared)
    .setTranslation([3 * at, 0, 0])
    .setScale([1, 1 + at / 2, 1]);
  row.addChild(one.setRotation([0, Math.sin(0.4 * at), 0, Math.cos(0.4 * at)]));
}
const joint = file.createNode().setTranslation([2, 5, 4]);
const bind = accessor("MAT4", new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1]));
const held = wedge()
  .setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(24)))
  .setAttribute("WEIGHTS_0", accessor("VEC4", new Float32Array(Array(6).fill([1, 0, 0, 0]).flat())));
const skin = file.createSkin().addJoint(joint).setInverseBindMatrices(bind);
scene.addChild(row).addChild(joint).addChild(node(held).setSkin(skin));
await new NodeIO().write("plain.glb", file);

for (const command of [
  "gltf-transform quantize plain.glb quantized.glb",
  "gltf-transform instance plain.glb instanced.glb",
  "gltf-transform meshopt instanced.glb meshopt.glb",
  "gltf-transform draco instanced.glb draco.glb",
  "gltfpack -i instanced.glb -o packed.glb -cc -mi",
  "gltfpack -i instanced.glb -o fallback.glb -cf",
  "gltfpack -i instanced.glb -o packed-khr.glb -cz -ce khr -mi -vpf",
])
  execSync(`npx --no -- ${command}`, { stdio: "inherit" });
// A reader that has meshopt must do without it.
rmSync("fallback.fallback.bin");
