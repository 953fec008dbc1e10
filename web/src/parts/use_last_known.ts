import { useRef } from "preact/hooks";

/** Gives the value or, while that is undefined, the last one that was not. */
export function useLastKnown<Value>(value: Value | undefined, first: Value): Value {
  const last = useRef(first);
  last.current = value ?? last.current;
  return last.current;
}
