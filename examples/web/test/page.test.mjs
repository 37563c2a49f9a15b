// The demo in headless Chromium.

import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { draco, meshopt } from "@gltf-transform/functions";
import draco3d from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";

import { open, serve } from "./browser.mjs";

const [built, served] = [await serve("built"), await serve("dev")];
const SMALL = { viewport: { width: 720, height: 430 }, deviceScaleFactor: 0.5 };
const choose = (page, name, option) => page.getByLabel(name, { exact: true }).selectOption(option);

for (const engine of ["rapier", "havok", "ammo"])
  test(`on ${engine}, either set of keys moves it, and losing the focus releases them`, async (t) => {
    const { page, shows, finish } = await open(t, `${built}?engine=${engine}`, SMALL);
    await shows(/^Standing.* at -?0\.00, -?0\.00, -?0\.00/s);
    await page.keyboard.press("Space");
    await shows(/^(Jumping|Falling)/);
    await shows(/^Standing/);
    for (const key of ["ShiftRight", "ArrowDown"]) await page.keyboard.down(key);
    await shows(/^Sprinting.* at \S+ \S+ \d/s);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await shows(/^Standing/);

    await choose(page, "Go to", "Ladder");
    await page.keyboard.down("KeyW");
    await shows(/^Climbing a ladder/);
    await finish(engine);
  });

test("a standing dash goes the way of the view", async (t) => {
  const { page, play, until, shows, finish } = await open(t, built, SMALL);
  await shows(/^Standing/);
  await page.mouse.click(360, 330);
  await until(() => page.evaluate(() => document.pointerLockElement !== null));
  await page.evaluate(() =>
    dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", movementX: 628, movementY: -300 })),
  );
  await play(0.1);
  await page.keyboard.press("KeyQ");
  await shows(/^Standing.* at [3-9]\.\d+, -?0\.00, -?0\.0/s);
  await finish("looking-up");
});

test("presets and settings apply at once, and a bad one is explained", async (t) => {
  const { page, play, until, shows, finish } = await open(t, built, SMALL);
  await shows(/^Standing/);
  await choose(page, "Preset", "platformer");
  await page.getByText("Settings", { exact: true }).click();
  const speed = page.getByLabel("speed", { exact: true }).first();
  await until(async () => (await speed.isVisible()) && (await speed.inputValue()) === "7");
  for (const [value, news] of [
    ["-1", /speed is -1/],
    ["1.5", /^$/],
  ]) {
    await speed.fill(value);
    await speed.press("Enter");
    await shows(news, "#news");
  }
  await page.keyboard.down("KeyS");
  await play(0.5);
  await shows(/^Walking\s1\.5 m\/s/);
  await finish("settings");
});

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
  "draco3d.encoder": await draco3d.createEncoderModule(),
  "meshopt.encoder": MeshoptEncoder,
});

async function compressed(name, method) {
  const document = await io.read(fileURLToPath(new URL(`../start/${name}.glb`, import.meta.url)));
  return io.writeBinary(await document.transform(method));
}

for (const [how, address] of Object.entries({ built, served }))
  test(`the page that is ${how} opens dropped levels and figures, compressed ones too, and refuses other files`, async (t) => {
    const { page, shows, finish } = await open(t, address, SMALL);
    const drop = async (name, bytes, news) => {
      await page.evaluate(
        ([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        [name, [...bytes]],
      );
      await shows(news, "#news");
    };
    await shows(/^Standing/);
    await drop("notes.txt", Buffer.from("hello"), /notes.txt was not opened: it must be a binary glTF/);
    await drop("hero.glb", await compressed("hero", draco()), /hero.glb is the figure/);
    await drop("draco.glb", await compressed("level", draco()), /draco.glb is the level/);
    await drop(
      "meshopt.glb",
      await compressed("level", meshopt({ encoder: MeshoptEncoder })),
      /meshopt.glb is the level/,
    );
    await page.keyboard.down("KeyW");
    await shows(/at \S+ 0\.30, -[2-9]\./);
    await finish(`dropped-${how}`);
  });
