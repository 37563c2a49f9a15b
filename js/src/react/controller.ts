import { useFrame } from "@react-three/fiber";
import { CapsuleCollider, RigidBody, useRapier } from "@react-three/rapier";
import type { RapierRigidBody, RigidBodyProps } from "@react-three/rapier";
import { createContext, createElement, useEffect, useImperativeHandle, useLayoutEffect, useRef, useState } from "react";
import type { ReactElement, ReactNode, Ref, RefObject } from "react";
import type { Group } from "three";

import type { Character } from "../character.js";
import { Actor } from "./actor.js";
import type { ActorProps } from "./actor.js";
import { useStage } from "./hooks.js";

const PASSED = [
  "name",
  "collisionGroups",
  "solverGroups",
  "onCollisionEnter",
  "onCollisionExit",
  "onIntersectionEnter",
  "onIntersectionExit",
  "onContactForce",
] as const;

export interface CharacterControllerProps
  extends ActorProps, Pick<RigidBodyProps, (typeof PASSED)[number] | "userData"> {
  ref?: Ref<Character | null>;
  /** Its rigid body, for joints. */
  bodyRef?: RefObject<RapierRigidBody | null>;
  /** Their origin is at its feet. Colliders among them belong to its body. */
  children?: ReactNode;
}

/** The actor of the surrounding `<CharacterController>`: null until that is mounted. */
export const ActorContext = createContext<Actor | null | undefined>(undefined);

const ALL_GROUPS = 0xffffffff;
/** The character gives the collider its real size. */
const ANY_SIZE: [number, number] = [0.1, 0.1];
const hearEvents = (): void => undefined;

/** A `<RigidBody>` that walks by its `input`, and is drawn smoothly between ticks. It suspends until Surefoot is loaded. */
export function CharacterController(props: CharacterControllerProps): ReactElement {
  const { config = {}, userData, collisionGroups = ALL_GROUPS, solverGroups = ALL_GROUPS } = props;
  const [stage, { isPaused }, ownBody, feet] = [
    useStage(),
    useRapier(),
    useRef<RapierRigidBody>(null),
    useRef<Group>(null),
  ];
  const [body, live] = [props.bodyRef ?? ownBody, useRef<Actor>(null)];
  const [actor, setActor] = useState<Actor | null>(null);
  useImperativeHandle(props.ref, () => (live.current?.character ?? null) as Character, [actor]);

  useEffect(() => {
    const [own, group] = [body.current as never, feet.current as Group];
    const made = (live.current = new Actor(stage(), own, group.parent as Group, group, props));
    setActor(made);
    // The effects of its parents come before the next render.
    if (typeof props.ref === "function") props.ref(made.character);
    else if (props.ref) props.ref.current = made.character;
    return () => {
      live.current = null;
      made.destroy();
    };
  }, [stage]);

  useLayoutEffect(() => {
    if (live.current) Object.assign(live.current, { props, isPaused });
  });
  // `<RigidBody>` makes the colliders of its meshes one render late, and on a slow device many steps pass before that.
  useEffect(() => {
    if (actor) actor.isSettled = true;
  }, [actor]);
  useEffect(() => live.current?.setConfig(config), [JSON.stringify(config)]);
  useEffect(() => live.current?.refit(), [collisionGroups, solverGroups]);
  // As a prop of `<RigidBody>`, each new object would put the body back to where it is drawn.
  useEffect(() => {
    const object = feet.current?.parent;
    if (!live.current || !object) return;
    stage().backend.rigidBody(live.current.character.body).userData = userData;
    object.userData = userData ?? {};
  }, [stage, userData]);

  useFrame((_, elapsed) => live.current?.beginFrame(elapsed), -1);
  useFrame((_, elapsed) => live.current?.endFrame(elapsed));

  const passed = Object.fromEntries(PASSED.flatMap((key) => (props[key] === undefined ? [] : [[key, props[key]]])));
  const capsule = { args: ANY_SIZE, collisionGroups, solverGroups, onIntersectionExit: hearEvents };
  return createElement(
    RigidBody,
    { ...passed, ref: body, colliders: false, canSleep: false },
    createElement(CapsuleCollider, capsule),
    createElement("group", { ref: feet }, createElement(ActorContext, { value: actor }, props.children)),
  );
}
