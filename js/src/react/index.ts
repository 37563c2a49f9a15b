// Characters inside React Three Rapier's `<Physics>`.

export { CharacterController } from "./controller.js";
export type { CharacterControllerProps } from "./controller.js";
export { useBackend } from "./hooks.js";
export { SurfaceMark } from "./marks.js";
export type { SurfaceMarkProps } from "./marks.js";
export { Figure, Player } from "./parts.js";
export type { FigureProps, PlayerProps } from "./parts.js";
