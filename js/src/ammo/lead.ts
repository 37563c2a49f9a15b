// Bullet moves a platform or a wall before it looks for contacts, and would find a character sunk in one that comes towards it.
// So for the step the character is as much ahead as they are.

import type { Contact } from "../backend.js";
import { ZERO, add, cross, dot } from "../vector.js";
import type { Vec3 } from "../vector.js";
import type { Capsule } from "./capsule.js";

/** How often the contacts are gone through, since getting ahead of one can lead into another. */
const ROUNDS = 8;
/** Bullet is shown no wider gap than this part of a radius. Across a wider one it makes no contact, and so would not push. */
const WIDEST_GAP = 0.02;

/** How far to be ahead in a step of `span` seconds. It starts from `lead`, and goes into nothing that stands still. */
export function leadOf({ contacts, size, isRiding }: Capsule, lead: Vec3, span: number): Vec3 {
  // Without a lead, Bullet keeps a wall a step away. A rider needs that slack: a vehicle that is moved by the frame goes in
  // jerks, and its walls would strike one that jumps.
  if (isRiding) return lead;
  const bounds = contacts.map((contact) => {
    const stride = closingSpeed(contact) * span;
    const kept = stride > 0 ? WIDEST_GAP * size.radius : 0;
    return { normal: contact.normal, least: stride - Math.max(contact.gap - kept, 0) };
  });
  if (!bounds.some(({ least }) => least > 0)) return lead;
  // Where there is no room, the last of them wins.
  bounds.sort((a, b) => b.least - a.least);
  for (let round = 0; round < ROUNDS; round++)
    for (const { normal, least } of bounds) lead = add(lead, normal, Math.max(least - dot(lead, normal), 0));
  return lead;
}

/** A dynamic body moves only after Bullet has looked. */
function closingSpeed({ point, normal, surface = {} }: Contact): number {
  const { kind, center = ZERO, linearVelocity = ZERO, angularVelocity = ZERO } = surface;
  return kind === "kinematic" ? dot(add(linearVelocity, cross(angularVelocity, add(point, center, -1))), normal) : 0;
}
