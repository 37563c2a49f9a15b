import { useRapier } from "@react-three/rapier";
import { use, useCallback } from "react";

import type { RapierBackend } from "../rapier/index.js";
import { init, isLoaded } from "../wasm.js";
import { Stage } from "./stage.js";

/** React renders again after a failure, and would fetch again each time if this were not kept. */
let loading: Promise<void> | undefined;
/** React does not suspend for a promise that has a `status`. */
const LOADED = Object.assign(Promise.resolve(), { status: "fulfilled" });

/** Returns a function that gives the stage of the surrounding `<Physics>`. It suspends until Surefoot is loaded. */
export function useStage(): () => Stage {
  const physics = useRapier();
  use(isLoaded() ? LOADED : (loading ??= init()));
  return useCallback(() => Stage.of(physics), [physics.world]);
}

/** Returns a function that gives the backend of the surrounding `<Physics>`, for ids and casts. Call that in an effect or an event. */
export function useBackend(): () => RapierBackend {
  const stage = useStage();
  return useCallback(() => stage().backend, [stage]);
}
