// The games that come with the page. They are the project's own files, which the build takes in as text.
import blankRules from "./blank.game?raw";
import type { Rules } from "./engine/api.ts";
import type { Draft } from "./storage/draft.ts";

const rules = import.meta.glob<string>("../../games/*.game", { query: "?raw", import: "default", eager: true });
const examples = import.meta.glob<string>("../../examples/*.txt", { query: "?raw", import: "default", eager: true });

export const CORE_GAMES = ["chocolate", "buckets", "multiples"];

const names = Object.keys(rules).map((path) => path.slice(path.lastIndexOf("/") + 1, -".game".length));

/** The core games come first. */
export const catalogue = new Map<string, Draft>(
  [...new Set([...CORE_GAMES, ...names])].map((name) => [
    name,
    {
      name,
      rules: rules[`../../games/${name}.game`] ?? "",
      input: examples[`../../examples/${name}.txt`] ?? "",
      cases: "usual",
    },
  ]),
);

export const blankGame: Draft = { name: "my game", rules: blankRules, input: "10\n", cases: "usual" };

export function rulesOf(draft: Draft): Rules {
  return { rules: draft.rules, origin: [...catalogue.values()].find((game) => game.rules === draft.rules)?.name ?? "" };
}
