// For programs that import this path. New ones import the package.

export { Controls, FixedStep, moveByCamera, moveByYaw } from "surefoot";
export type { Input, Steering } from "surefoot";
