// For programs that import this path. New ones import the package.

export { AmmoBackend, ONE_WAY_GROUP } from "surefoot/ammo";
