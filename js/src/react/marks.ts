import { createElement, useEffect, useRef } from "react";
import type { ReactElement, ReactNode } from "react";
import type { Group } from "three";

import type { Mark } from "../backend.js";
import { checkedMark } from "../marks.js";
import type { Vec3Like } from "../vector.js";
import { useStage } from "./hooks.js";

export interface SurfaceMarkProps extends Mark<Vec3Like> {
  children?: ReactNode;
}

/** Marks the bodies, colliders and meshes in it as ice, a conveyor, water and so on. With no children, it marks its parent. */
export function SurfaceMark({ children, ...given }: SurfaceMarkProps): ReactElement {
  const [stage, group, mark] = [useStage(), useRef<Group>(null), checkedMark(given)];
  useEffect(() => {
    const [object, { marks }] = [children === undefined ? group.current?.parent : group.current, stage()];
    if (!object) return undefined;
    marks.set(object, mark);
    return () => marks.set(object, undefined);
  }, [stage, JSON.stringify(mark), children === undefined]);
  return createElement("group", { ref: group }, children);
}
