// Draws a position, and turns clicks on its cells into a move.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Move, Part } from "../engine/api.ts";
import { Roving } from "./roving.tsx";

/** A large heap is one cell, which may stand for hundreds of moves. */
const MOST_CHOICES = 24;

/** Gives the indices of the moves that change all these cells, and as few others as possible. */
function smallestMoves(moves: Move[], cells: string[]): number[] {
  const fitting = [...moves.entries()].filter(([, move]) => cells.every((cell) => move.cells.includes(cell)));
  const least = Math.min(...fitting.map(([, move]) => move.cells.length));
  return fitting.filter(([, move]) => move.cells.length === least).map(([index]) => index);
}

/** Draws one cell. `where` names its place for those who cannot see it. */
type DrawCell = (row: number, column: number, look: string, where: string, text: string) => ComponentChildren;

/** In a drawing of several rows these marks stand for shapes, as they do in a terminal. */
const SHAPES = new Map([
  ["+", "dot"],
  ["-", "across"],
  ["|", "down"],
  [" ", "gap"],
]);

function Cells({ part, cell }: { part: Part; cell: DrawCell }) {
  const isDrawing = part.kind === "board" && !part.hasIndices && part.rows.length > 1;
  const isLattice = isDrawing && part.rows[0]?.[0] === "+";
  const width = Math.max(1, ...part.rows.map((row) => row.length));
  const lookOf = (text: string) => {
    if (text === "." || text === "#") return text === "." ? "tile empty" : "tile filled";
    return `tile ${(isLattice && SHAPES.get(text)) || ""}`;
  };

  if (part.rows.every((row) => row.length === 0)) return <p class="muted">empty</p>;
  return (
    <div
      class={`cells ${part.rows.length > 1 ? "board" : "row"} ${isLattice ? "lattice" : ""}`}
      style={{ "--columns": width }}
    >
      {part.hasIndices && (
        <div class="line" aria-hidden="true">
          {Array.from({ length: width + 1 }, (_, column) => (
            <span class="index" key={column}>
              {column > 0 && column - 1}
            </span>
          ))}
        </div>
      )}
      {part.rows.map((row, down) => (
        <div class="line" key={down}>
          {part.hasIndices && <span class="index">{down}</span>}
          {row.map((text, across) => {
            const where = part.rows.length > 1 ? `row ${down}, column ${across}` : `place ${across}`;
            return cell(down, across, lookOf(text), where, text);
          })}
        </div>
      ))}
    </div>
  );
}

function Heaps({ part, cell }: { part: Part; cell: DrawCell }) {
  if (part.heaps.length === 0) return <p class="muted">no heaps</p>;
  return (
    <div class="heaps">
      {part.heaps.map((heap, index) => (
        <div class={heap.stones === 0 ? "heap empty" : "heap"} key={index}>
          <div class="stones">
            {Array.from({ length: heap.stones }, (_, stone) =>
              heap.isBlock
                ? cell(index, stone, "stone block", `heap of ${heap.size}`, "")
                : cell(index, stone, "stone", `heap of ${heap.size}, stone ${stone + 1}`, ""),
            )}
          </div>
          <span class="size">{heap.size}</span>
        </div>
      ))}
    </div>
  );
}

interface SceneProps {
  parts: Part[];
  /** These can be made by clicking. */
  moves: Move[];
  hasMoreMoves: boolean;
  /** The cells of this move are marked, as for a hint. */
  marked: Move | undefined;
  onMove(index: number): void;
}

export function Scene({ parts, moves, hasMoreMoves, marked, onMove }: SceneProps) {
  // Both belong to one position, and lapse with it.
  const [picking, setPicking] = useState({ parts, cells: [] as string[] });
  const [pointing, setPointing] = useState({ parts, cell: "" });
  const picked = picking.parts === parts ? picking.cells : [];
  const pointed = pointing.parts === parts ? pointing.cell : "";

  const cellsWith = (cell: string) => (smallestMoves(moves, [...picked, cell]).length > 0 ? [...picked, cell] : [cell]);
  const choices = picked.length > 0 ? smallestMoves(moves, picked) : [];
  const previewed = pointed ? smallestMoves(moves, cellsWith(pointed)) : choices;
  const isCertain = previewed.length === 1;
  const lit = new Set(previewed.length > 0 ? previewed.flatMap((index) => moves[index]?.cells ?? []) : marked?.cells);
  const playable = new Set(moves.flatMap((move) => move.cells));

  const click = (cell: string) => {
    if (picked.includes(cell)) return setPicking({ parts, cells: [] });
    const cells = cellsWith(cell);
    const candidates = smallestMoves(moves, cells);
    // Moves that change the same cells into the same position need no choice.
    const effects = new Set(candidates.map((index) => `${moves[index]?.cells} ${moves[index]?.after || index}`));
    if (effects.size === 1) return onMove(candidates[0] as number);
    setPicking({ parts, cells });
  };

  const drawCell =
    (part: number): DrawCell =>
    (row, column, look, where, text) => {
      const id = `${part}:${row}:${column}`;
      const light = previewed.length === 0 || isCertain ? "lit" : "near";
      const style = `${look} ${lit.has(id) ? light : ""}`;
      if (!playable.has(id)) {
        return (
          <span key={id} class={style}>
            {text}
          </span>
        );
      }

      const point = () => setPointing({ parts, cell: id });
      const leave = () => setPointing({ parts, cell: "" });
      return (
        <button
          type="button"
          key={id}
          class={style}
          aria-label={text ? `${text} at ${where}` : where}
          aria-pressed={picked.includes(id)}
          onClick={() => click(id)}
          onPointerEnter={point}
          onPointerLeave={leave}
          onFocus={(event) => event.currentTarget.matches(":focus-visible") && point()}
          onBlur={leave}
        >
          {text}
        </button>
      );
    };

  return (
    <div class="stage">
      <Roving class="scene" label="Position">
        {parts.length === 0 && <p class="muted">The last move has ended the game.</p>}
        {parts.map((part, index) => (
          <figure key={index}>
            {part.kind === "heaps" && <Heaps part={part} cell={drawCell(index)} />}
            {part.kind === "text" && <code class="value">{part.rows[0]?.[0]}</code>}
            {(part.kind === "board" || part.kind === "row") && <Cells part={part} cell={drawCell(index)} />}
            {part.name && (parts.length > 1 || part.kind === "text") && <figcaption>{part.name}</figcaption>}
          </figure>
        ))}
      </Roving>
      <Roving class="choices" label="Moves that fit">
        {choices.length > 1 && <span class="muted">Click another cell, or choose:</span>}
        {choices.length > 1
          ? choices.slice(0, MOST_CHOICES).map((index) => (
              <button type="button" class="chip" key={index} onClick={() => onMove(index)}>
                {moves[index]?.label}
              </button>
            ))
          : isCertain && <code class="muted">{moves[previewed[0] as number]?.label}</code>}
        {choices.length > MOST_CHOICES && <span class="muted">and more, in the list below</span>}
      </Roving>
      {hasMoreMoves && playable.size > 0 && <p class="choices muted">There are more moves than can be clicked here.</p>}
    </div>
  );
}
