import type { Cases } from "../engine/api.ts";

/** A visitor's work on one game. Both saved drafts and links hold these keys, in version 1 of their formats. */
export interface Draft {
  name: string;
  rules: string;
  input: string;
  cases: Cases;
}

export const LONGEST_NAME = 40;

/** Takes a draft out of parsed JSON from anywhere, or gives null if that is none. */
export function draftFrom(data: unknown): Draft | null {
  const { name, rules, input, cases } = Object(data) as Record<string, unknown>;
  if (typeof name !== "string" || typeof rules !== "string" || typeof input !== "string") return null;
  if (cases !== "usual" && cases !== "counted" && cases !== "single") return null;
  return { name: name.slice(0, LONGEST_NAME), rules, input, cases };
}

export function isSameWork(a: Draft, b: Draft): boolean {
  return a.rules === b.rules && a.input === b.input && a.cases === b.cases;
}
