// Where an engine tells nobody of a call that a character has to know of, the backend puts itself in front of that call.

type Method = (...args: never[]) => unknown;
type Around<M> = M extends (...args: infer Args) => infer Result
  ? (original: (...args: Args) => Result, ...args: Args) => Result
  : never;

/** Has `around` stand in for a method of this one object. It returns a function that undoes that. */
export function intercept<Target extends object, Name extends keyof Target>(
  target: Target,
  name: Name,
  around: Around<Target[Name]>,
): () => void {
  const methods = target as Record<Name, Method>;
  const [original, untyped]: [Method, unknown] = [methods[name], around];
  const call = untyped as (original: Method, ...args: never[]) => unknown;
  const bound = original.bind(target);
  let isUndone = false;
  // Somebody may have come in front of this since, and holds on to it.
  const standIn: Method = (...args) => (isUndone ? bound(...args) : call(bound, ...args));
  methods[name] = standIn;
  return () => {
    isUndone = true;
    if (methods[name] === standIn) methods[name] = original;
  };
}
