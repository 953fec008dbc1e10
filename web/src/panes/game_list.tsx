import { useEffect, useRef } from "preact/hooks";
import { blankGame, CORE_GAMES, catalogue } from "../catalogue.ts";
import { Roving } from "../parts/roving.tsx";
import type { Drafts } from "../storage/use_drafts.ts";

export function GameList({ drafts }: { drafts: Drafts }) {
  const current = useRef<HTMLButtonElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another button is the current one after each change of game
  useEffect(() => current.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [drafts.id]);

  const entry = (id: string) => (
    <button
      type="button"
      key={id}
      aria-current={id === drafts.id}
      ref={id === drafts.id ? current : null}
      onClick={() => drafts.open(id)}
    >
      <bdi>{drafts.saved.get(id)?.name || (catalogue.has(id) ? id : "untitled")}</bdi>
      {catalogue.has(id) && drafts.saved.has(id) && <span class="edited"> edited</span>}
    </button>
  );

  return (
    <nav class="games" aria-label="Games">
      <Roving class="game-list" label="Choose a game">
        <h2>Core games</h2>
        {CORE_GAMES.map(entry)}
        <h2>Your games</h2>
        {[...drafts.saved.keys()].filter((id) => !catalogue.has(id)).map(entry)}
        <button type="button" class="new-game" onClick={() => drafts.add(blankGame)}>
          <span aria-hidden="true">+</span> New game
        </button>
        <h2>Classics</h2>
        {[...catalogue.keys()].filter((id) => !CORE_GAMES.includes(id)).map(entry)}
      </Roving>
    </nav>
  );
}
