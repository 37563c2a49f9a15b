// For programs that import this path. New ones import the package.

export { BODY_KINDS, MARK_KINDS } from "surefoot";
export type * from "surefoot";
