// What characters need around Bullet's step. It stands in front of the world's `stepSimulation`.

import type Ammo from "ammojs-typed";

import type { ContactQuery, Hit, Ray } from "../backend.js";
import { intercept } from "../intercept.js";
import type { Tracker } from "../tracker.js";
import { ZERO, add, cross, dot, length, scale } from "../vector.js";
import type { Capsule, Setting } from "./capsule.js";
import { Clock } from "./clock.js";
import type { Touched } from "./contacts.js";
import type { Joints } from "./joints.js";
import { leadOf } from "./lead.js";
import type { Known, Registry } from "./registry.js";
import { copy } from "./scratch.js";

/** No lift that is further below a character than this, in metres, gets to it in one step. */
const LIFT_REACH = 1;
/** Bullet frees a body from an overlap all at once. A character is freed at up to this speed, in radii a second. */
const FASTEST_RECOVERY = 10;
/** Bullet has no contact across a gap of more than this part of half a capsule's height. */
const CONTACT_REACH = 0.04;
/** A body that leaves a surface more slowly than this, in m/s, slides along it. */
const SLIDING = 1e-3;

export class Steps {
  readonly clock = new Clock();
  readonly characters = new Set<Known>();
  /** How many steps the latest call that took any has taken. */
  count = 1;
  readonly destroy: () => void;

  constructor(
    private readonly setting: Setting,
    private readonly registry: Registry,
    private readonly joints: Joints,
    private readonly tracker: Tracker,
    private readonly castRay: (ray: Ray) => Hit | undefined,
    private readonly near: (query: ContactQuery) => Touched[],
  ) {
    // This takes no step, and sets Bullet's clock to where the copy starts.
    setting.world.stepSimulation(0, 0);
    this.destroy = intercept(setting.world, "stepSimulation", (step, elapsed, mostSteps = 1, fixed = 1 / 60) => {
      this.clock.set(mostSteps, fixed);
      const span = this.clock.stepLength(elapsed);
      const after: (() => void)[] = [];
      for (const known of this.characters) this.prepare(known, span, after);
      let due: number;
      try {
        due = step(this.clock.given(elapsed), mostSteps, fixed);
        if (due > 0) this.count = Math.min(due, Math.max(mostSteps, 1));
      } finally {
        for (const finish of after) finish();
      }
      this.clock.note(elapsed, due);
      if (due > 0) tracker.noteStep();
      return due;
    });
  }

  private prepare(known: Known, span: number, after: (() => void)[]): void {
    const { registry } = this;
    const { capsule } = known;
    if (!capsule || !registry.find(known.id)) {
      capsule?.destroy(false);
      this.characters.delete(known);
      return;
    }
    if (!registry.isInWorld(known)) return;
    capsule.dropGravity();
    for (const id of capsule.ignored) {
      const other = registry.find(id);
      if (!other) capsule.ignored.delete(id);
      else if (other.body && registry.isInWorld(other)) after.push(this.joints.part(capsule.body, other.body));
    }
    if (span === 0 || capsule.isReleased) return;
    this.applyLoad(capsule);
    const sticky = this.stickyAround(known, capsule);
    if (sticky.size > 0) capsule.enterAnew();
    for (const other of sticky) after.push(this.joints.part(capsule.body, other));
    const [{ position }, { up, radius }] = [capsule.state, capsule.size];
    const lead = leadOf(capsule, scale(up, this.riseUnder(known, capsule)), span);
    if (length(lead) > 0) capsule.place(add(position, lead));
    after.push(() => {
      const end = capsule.state;
      const recovery = add(add(end.position, lead, -1), add(position, end.velocity, span), -1);
      const excess = this.count === 1 ? Math.max(1 - (FASTEST_RECOVERY * radius * span) / length(recovery), 0) : 0;
      if (excess > 0 || length(lead) > 0) capsule.place(add(add(end.position, lead, -1), recovery, -excess));
    });
  }

  /**
   * The bodies that Bullet would hold it to, as it leaves them or they move. Bullet flips a contact that points towards the
   * middle of a triangle's bounds, which for a large slanted one lies well in front of it. Some builds have no callback to mend
   * a contact in, so the step goes without these bodies. The tick has already kept the way clear of them.
   */
  private stickyAround({ id }: Known, { size, state, center }: Capsule): Set<Ammo.btRigidBody> {
    const [sticky, half] = [new Set<Ammo.btRigidBody>(), size.cylinderHeight / 2];
    if (length(state.velocity) < SLIDING) return sticky;
    const margin = CONTACT_REACH * (half + size.radius);
    const query = { center, radius: size.radius, halfAxis: scale(size.up, half), margin, caster: id };
    for (const { normal, object } of this.near(query).filter(({ isFlipped }) => isFlipped)) {
      const { body } = this.registry.know(object);
      if (body && (body.isKinematicObject() || dot(state.velocity, normal) > SLIDING)) sticky.add(body);
    }
    return sticky;
  }

  /** Bullet clears forces after each call. */
  private applyLoad({ load }: Capsule): void {
    const [{ scratch }, body] = [this.setting, load && this.registry.find(load.body)?.body];
    if (!load || !body) return;
    const lever = add(load.point, copy(body.getWorldTransform().getOrigin()), -1);
    body.activate();
    body.applyCentralForce(scratch.vector(load.force));
    // Bullet's friction does not see a torque in the step that it acts in, and the body would creep.
    body.applyTorqueImpulse(scratch.vector(scale(cross(lever, load.force), this.tracker.dt)));
  }

  /** How far the step takes a lift that is under it, touching or not. */
  private riseUnder({ id }: Known, { ground, size, state }: Capsule): number {
    const ray = {
      origin: state.position,
      direction: scale(size.up, -1),
      length: size.cylinderHeight / 2 + size.radius + LIFT_REACH,
      caster: id,
    };
    if (ground !== undefined) return Math.max(dot(this.tracker.strideOf(ground), size.up), 0);
    // Its velocity in a step of one second is its stride.
    const below = this.castRay({ ...ray, dt: 1 })?.surface;
    return below?.kind === "kinematic" ? Math.max(dot(below.linearVelocity ?? ZERO, size.up), 0) : 0;
  }
}
