// Alice is a blue disc and Bob an orange diamond, so that colour alone never tells them apart.
import type { ComponentChildren } from "preact";
import type { Player, Winner } from "../engine/api.ts";

export const NAMES: Record<Winner, string> = { alice: "Alice", bob: "Bob", draw: "Draw" };

export function opponentOf(player: Player): Player {
  return player === "alice" ? "bob" : "alice";
}

/** Gives a move's label, and any points that it gains. */
export function moveText({ label, points }: { label: string; points: string }): string {
  return points ? `${label} (${points})` : label;
}

export function outcomeText(winner: Winner | null): string {
  if (!winner) return "Unknown";
  return winner === "draw" ? "Draw" : `${NAMES[winner]} wins`;
}

export function Badge({ winner, children }: { winner: Winner | null; children?: ComponentChildren }) {
  return (
    <span class={`badge ${winner ?? "unknown"}`}>
      <span class="token" />
      {children ?? outcomeText(winner)}
    </span>
  );
}
