// What characters do when they meet each other. `rust/wasm/src/crowd.rs` has the same layouts.

import { Bridge } from "./bridge.js";
import { Character } from "./character.js";
import { SurefootError, checkRange } from "./error.js";
import { MEETINGS } from "./generated.js";
import { Owned, core } from "./wasm.js";

/** In the order of the Rust side's `crowd_set`. */
const TARGETS = ["default", "own", "team", "teams", "pair"] as const;

/** Where two characters' own rules differ, the later of these holds. */
export type Meeting = (typeof MEETINGS)[number];

/** A head can be stood on, unless `standsOnHeads` is `false`. */
export type CrowdRule = Meeting | { meeting: Meeting; standsOnHeads?: boolean };

/**
 * The rules by which characters meet. Between two, the rule of their pair holds first, then that of their teams, then their
 * own, and then the default. `null` takes a rule or a team away.
 */
export class Crowd {
  private readonly raw = new Owned("`Crowd`", core().exports.crowd_new());
  private readonly members = new Set<Character>();
  private bridge: Bridge | undefined;

  constructor(rule: CrowdRule = "push") {
    this.setDefault(rule);
  }

  setDefault(rule: CrowdRule): void {
    this.set("default", 0, undefined, rule);
  }

  setRule(character: Character, rule: CrowdRule | null): void {
    this.set("own", checked(character).body, undefined, rule);
  }

  setTeam(character: Character, team: number | null): void {
    this.set("team", checked(character).body, team === null ? undefined : checkedTeam(team), null);
  }

  /** Name a team twice for the rule within it. */
  setTeamRule(a: number, b: number, rule: CrowdRule | null): void {
    this.set("teams", checkedTeam(a), checkedTeam(b), rule);
  }

  setPairRule(a: Character, b: Character, rule: CrowdRule | null): void {
    this.set("pair", checked(a).body, checked(b).body, rule);
  }

  /** Call it once a tick with all your characters, before you update them. */
  update(characters: Iterable<Character>): void {
    const [{ exports }, { members }, raw] = [core(), this, this.raw.get()];
    members.clear();
    for (const character of characters) {
      this.bridge ??= new Bridge(checked(character).backend);
      if (checked(character).backend !== this.bridge.backend)
        throw new SurefootError("a crowd's characters are on two backends, but must all be on one");
      character.address();
      members.add(character);
    }
    if (!this.bridge) return;
    for (const character of members) exports.crowd_add(raw, character.address());
    core().call(this.bridge, exports.crowd_update, raw, this.bridge.world);
  }

  destroy(): void {
    this.raw.free(core().exports.crowd_free);
  }

  private set(target: (typeof TARGETS)[number], a: number, b: number | undefined, rule: CrowdRule | null): void {
    const slots = core()
      .slots.start()
      .put(a)
      .putOptional(b)
      .putFlag(rule !== null);
    if (rule !== null) {
      const { meeting, standsOnHeads = true } = typeof rule === "object" ? rule : { meeting: rule };
      if (!MEETINGS.includes(meeting))
        throw new SurefootError(`the meeting is '${meeting}', but must be one of: ${MEETINGS.join(", ")}`);
      slots.putOneOf(MEETINGS, meeting).putFlag(standsOnHeads);
    }
    core().exports.crowd_set(this.raw.get(), TARGETS.indexOf(target));
  }
}

function checked(character: Character): Character {
  if (character instanceof Character) return character;
  throw new SurefootError(`a member of a crowd is ${String(character)}, but must be a \`Character\``);
}

function checkedTeam(team: number): number {
  if (Number.isInteger(checkRange("the team", team, 0, 2 ** 32 - 1))) return team;
  throw new SurefootError(`the team is ${String(team)}, but must be a whole number`);
}
