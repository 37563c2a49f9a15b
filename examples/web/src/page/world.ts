// A level on one engine, with the character in it.

import { Character, FixedStep } from "surefoot";
import type { Config, Input } from "surefoot";
import { ZERO } from "surefoot/internal/vector";
import type { Vec3 } from "surefoot/internal/vector";

import type { AnyStage, Engine, Placement } from "../stage.js";
import type { Piece } from "./level.js";

/** How far below the level the character has fallen off it, in metres. */
const ABYSS = 20;

export interface Placed {
  piece: Piece;
  body: unknown;
  /** At the start and at the end of the latest tick. */
  from: Placement;
  to: Placement;
}

export class World {
  readonly stage: AnyStage;
  readonly hero: Character;
  readonly placed: Placed[];
  readonly clock = new FixedStep();
  /** Where the character comes back to. */
  start: Vec3 = ZERO;
  private time = 0;

  /** `bottom` is the height of the level's lowest point. */
  constructor(
    engine: Engine,
    pieces: Piece[],
    private readonly bottom: number,
    config: Config,
  ) {
    this.stage = engine();
    this.placed = pieces.map((piece) => {
      const body = this.stage.add(piece);
      return { piece, body, from: this.stage.placement(body), to: this.stage.placement(body) };
    });
    this.hero = new Character(this.stage.backend, ZERO, config);
  }

  goTo(feet: Vec3): void {
    this.start = feet;
    this.hero.teleport(feet);
    this.hero.setFacing([0, 0, -1]);
  }

  advance(elapsed: number, takeInput: () => Input): void {
    const { stage, hero } = this;
    const moving = this.placed.filter(({ piece }) => piece.kind);
    this.clock.advance(elapsed, (dt) => {
      for (const { piece, body } of moving)
        if (piece.kind === "kinematic") stage.drive(body, piece.drive?.(this.time) ?? ZERO, piece.spin ?? ZERO, dt);
      hero.update(takeInput(), dt);
      stage.backend.step(dt);
      hero.sync();
      for (const each of moving) [each.from, each.to] = [each.to, stage.placement(each.body)];
      this.time += dt;
      if (hero.feet[1] < this.bottom - ABYSS) hero.teleport(this.start);
    });
  }

  destroy(): void {
    for (const part of [this.hero, this.clock, this.stage]) part.destroy();
  }
}
