// Writes the models that the pages show. They are committed, as the manual hands them to newcomers on every host.

import { NodeIO, VertexLayout } from "@gltf-transform/core";
import { dedup } from "@gltf-transform/functions";

import { hero } from "./hero.mjs";
import { level } from "./level.mjs";

// The automatic colliders of React Three Rapier misread interleaved vertices.
const io = new NodeIO().setVertexLayout(VertexLayout.SEPARATE);
for (const [name, make] of Object.entries({ hero, level }))
  await io.write(`start/${name}.glb`, await make().transform(dedup()));
