// What the page plays: a world, a player and a figure, each of which can be replaced.

import { preset } from "surefoot";
import type { Config, Preset } from "surefoot";
import { ZERO } from "surefoot/internal/vector";
import { Figure, Player } from "surefoot/three";
import { Box3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import type { Engine } from "../stage.js";
import { FLOOR, PLACES } from "./level.js";
import type { Place } from "./level.js";
import { findStart, meshOf } from "./models.js";
import { describe } from "./readout.js";
import { discard } from "./view.js";
import type { View } from "./view.js";
import { World } from "./world.js";

const MOVES = [
  "sprint",
  "dash",
  "crouch",
  "slide",
  "wall",
  "wall_run",
  "mantle",
  "hang",
  "ladder",
  "swim",
  "surfaces",
  "fly",
] as const;
const THIRD_PERSON = 5;

/** A preset's feel, or else the default's, with a move for each of the level's places. */
export function configOf(name?: Preset): Config {
  const base: Config = name ? preset(name) : {};
  return { ...base, ...Object.fromEntries(MOVES.map((move) => [move, base[move] ?? {}])) };
}

export class Game {
  world: World;
  flies = false;
  private player: Player;
  private figure: Figure;
  /** As it was modelled. */
  private figureHeight = 1;
  private hasOwnLevel = false;

  constructor(
    private readonly engine: Engine,
    private readonly view: View,
    model: GLTF,
  ) {
    this.world = this.buildPlaces(configOf());
    this.player = this.makePlayer();
    this.figure = this.makeFigure(model);
  }

  get isFirstPerson(): boolean {
    return this.player.orbit.distance === 0;
  }

  set isFirstPerson(isFirst: boolean) {
    this.player.orbit.distance = isFirst ? 0 : THIRD_PERSON;
  }

  goTo({ feet }: Place): void {
    if (this.hasOwnLevel) this.replaceWorld(this.buildPlaces(this.world.hero.config));
    this.hasOwnLevel = false;
    this.world.goTo(feet);
    this.player.orbit.reset();
  }

  setFigure(model: GLTF): void {
    const old = this.figure;
    this.figure = this.makeFigure(model);
    old.dispose();
    discard(old.object);
  }

  setLevel({ scene }: GLTF): void {
    const [mesh, bottom] = [meshOf(scene), new Box3().setFromObject(scene).min.y];
    const world = new World(this.engine, [{ mesh, at: ZERO }], bottom, this.world.hero.config);
    try {
      world.goTo(findStart(mesh, world.hero));
    } catch (error) {
      world.destroy();
      throw error;
    }
    this.replaceWorld(world);
    this.view.showModel(scene);
    this.hasOwnLevel = true;
  }

  /** Plays and draws a frame, and returns the readout. */
  frame(elapsed: number): string {
    const { world, player, figure } = this;
    world.advance(elapsed, () => ({ ...player.take(), fly: this.flies }));
    const pose = world.hero.pose(world.clock.alpha);
    figure.object.scale.setScalar(world.hero.config.capsule.total_height / this.figureHeight);
    figure.update(world.hero, pose, elapsed);
    figure.object.visible = !player.update(pose, elapsed)?.isInside;
    this.view.draw(pose, world.clock.alpha);
    return describe(world.hero.state, pose);
  }

  private buildPlaces(config: Config): World {
    const world = new World(this.engine, [FLOOR, ...PLACES.flatMap(({ pieces }) => pieces)], 0, config);
    this.view.showPieces(world.placed, PLACES);
    return world;
  }

  private replaceWorld(world: World): void {
    const { isFirstPerson } = this;
    this.player.destroy();
    this.world.destroy();
    this.world = world;
    this.player = this.makePlayer();
    this.isFirstPerson = isFirstPerson;
  }

  private makePlayer(): Player {
    const { camera, renderer } = this.view;
    return new Player(this.world.hero, camera, renderer.domElement, {
      pointerLock: true,
      distance: THIRD_PERSON,
      pitch: -0.2,
    });
  }

  private makeFigure(model: GLTF): Figure {
    const figure = new Figure(model);
    const height = new Box3().setFromObject(figure.object, true).max.y;
    if (!(height > 0)) throw new RangeError("a figure must have a mesh that stands on its origin");
    this.figureHeight = height;
    this.view.add(figure.object);
    return figure;
  }
}
