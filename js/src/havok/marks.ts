// The marks on a module's shapes. Havok filters by the shapes in a container, so those get the container's mark.

import type { HP_BodyId, HP_ShapeId } from "@babylonjs/havok";

import type { Mark, MarkKind } from "../backend.js";
import { intercept } from "../intercept.js";
import { keyOf } from "./convert.js";
import type { HavokModule } from "./convert.js";

/** The membership of one-way platforms. A character that heeds surfaces leaves it out of its mask. */
export const ONE_WAY_GROUP = 1 << 30;

type Maker = "HP_Shape_CreateContainer";

export class Marks {
  /** Each with the membership that it has replaced. */
  private readonly entries = new Map<number, { mark: Required<Mark>; membership: number }>();
  private readonly counts: Partial<Record<MarkKind, number>> = {};

  /** A shape lives on after its release while a body has it. So its mark ends when a new shape gets its address. */
  constructor(private readonly havok: HavokModule) {
    for (const name of Object.keys(havok).filter((name) => /^HP_Shape_Create(?!Debug)/.test(name)))
      intercept(havok, name as Maker, (create, ...args) => {
        const made = create(...args);
        if (this.entries.size > 0) this.forget(made[1]);
        return made;
      });
    intercept(havok, "HP_Shape_AddChild", (addChild, container, child, pose) => {
      const mark = this.entries.get(keyOf(container))?.mark;
      if (mark) this.set(child, mark);
      return addChild(container, child, pose);
    });
  }

  hasAny(kind: MarkKind): boolean {
    return Boolean(this.counts[kind]);
  }

  /** The mark of the `shape` that was hit. Havok names no shape of the game's for the only child of a container. */
  at(body: HP_BodyId, shape: HP_ShapeId): Required<Mark> | undefined {
    if (this.entries.size === 0) return undefined;
    const { havok, entries } = this;
    let whole = havok.HP_Body_GetShape(body)[1];
    for (let children = this.childrenOf(whole, 1); children.length === 1; children = this.childrenOf(whole, 1))
      whole = children[0] as HP_ShapeId;
    return entries.get(keyOf(this.isContainer(whole) ? shape : whole))?.mark;
  }

  set(shape: HP_ShapeId, mark: Required<Mark> | undefined): void {
    const [{ havok }, old] = [this, this.entries.get(keyOf(shape))];
    const [now, mask] = havok.HP_Shape_GetFilterInfo(shape)[1];
    const membership = old?.mark.kind === "one_way" ? old.membership : now;
    havok.HP_Shape_SetFilterInfo(shape, [mark?.kind === "one_way" ? ONE_WAY_GROUP : membership, mask]);
    if (mark?.kind === "water" || old?.mark.kind === "water") havok.HP_Shape_SetTrigger(shape, mark?.kind === "water");
    this.forget(shape);
    if (mark) {
      this.counts[mark.kind] = (this.counts[mark.kind] ?? 0) + 1;
      this.entries.set(keyOf(shape), { mark, membership });
    }
    // A child keeps a mark of its own.
    for (const child of this.childrenOf(shape))
      if (this.entries.get(keyOf(child))?.mark === old?.mark) this.set(child, mark);
  }

  private forget(shape: HP_ShapeId): void {
    const kind = this.entries.get(keyOf(shape))?.mark.kind;
    if (kind) this.counts[kind] = (this.counts[kind] ?? 0) - 1;
    this.entries.delete(keyOf(shape));
  }

  private isContainer(shape: HP_ShapeId): boolean {
    return this.havok.HP_Shape_GetType(shape)[1] === this.havok.ShapeType.CONTAINER;
  }

  /** None, if there are over `most`. */
  private childrenOf(shape: HP_ShapeId, most = Infinity): HP_ShapeId[] {
    const count = this.isContainer(shape) ? this.havok.HP_Shape_GetNumChildren(shape)[1] : 0;
    return Array.from(
      { length: count > most ? 0 : count },
      (_, index) => this.havok.HP_Shape_GetChildShape(shape, index)[1],
    );
  }
}
