// For programs that import this path. New ones import the package.

export * from "surefoot";
