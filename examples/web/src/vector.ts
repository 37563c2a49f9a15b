// For programs that import this path.

export * from "surefoot/internal/vector";
