import { memo } from "preact/compat";
import { useState } from "preact/hooks";
import type { Rules, Table, TableCell } from "../engine/api.ts";
import { useJob } from "../engine/use_job.ts";
import { JobView } from "../parts/job_status.tsx";
import { Badge, outcomeText } from "../parts/outcome.tsx";
import { Roving } from "../parts/roving.tsx";
import { useLastKnown } from "../parts/use_last_known.ts";
import { GrundyPlot } from "./grundy_plot.tsx";
import type { Visit } from "./subject.ts";

const FIRST_SECONDS = 2;
const GRUNDY_SECONDS = 3;
const OUTCOMES = ["alice", "bob", "draw", null] as const;
/** Longer answers would not fit in a cell. */
const LONGEST_ANSWER_IN_A_CELL = 2;
/** A longer list of inputs hides the pattern rather than shows it. */
const MOST_INPUTS_SPELT_OUT = 40;

function describe(table: Table, cell: TableCell): string {
  const answer = table.hasOwnAnswers && cell.winner ? `, answer ${cell.answer}` : "";
  return `${cell.label}: ${outcomeText(cell.winner)}${answer}`;
}

interface PictureProps {
  table: Table;
  onPoint(cell: TableCell): void;
  onOpen(cell: TableCell): void;
}

/** It has thousands of cells, so pointing at one does not draw it anew. */
const Picture = memo(
  ({ table, onPoint, onOpen }: PictureProps) => {
    const all = table.groups.flatMap((group) => group.cells);
    const showsAnswers = table.hasOwnAnswers && all.every((cell) => cell.answer.length <= LONGEST_ANSWER_IN_A_CELL);

    const button = (cell: TableCell, look: string, text: string, style?: Record<string, number>) => (
      <button
        type="button"
        key={cell.input}
        class={`${look} ${cell.winner ?? "unknown"}`}
        style={style}
        aria-label={describe(table, cell)}
        onPointerEnter={() => onPoint(cell)}
        onFocus={() => onPoint(cell)}
        onClick={() => onOpen(cell)}
      >
        {(look !== "spot" || !text) && <span class="token" />}
        {text}
      </button>
    );
    const spot = (cell: TableCell, style?: Record<string, number>) =>
      button(cell, "spot", showsAnswers ? cell.answer : "", style);

    const [down, across] = table.axes;
    if (down && across) {
      // An axis has room for about a dozen labels.
      const longest = Math.max(down.values.length, across.values.length);
      const every = longest <= 12 ? 1 : 5 * Math.ceil(longest / 60);
      const ticks = (values: string[], way: string, place: (index: number) => Record<string, number>) =>
        values.map(
          (value, index) =>
            index % every === 0 && (
              <span class={`tick ${way}`} key={value} style={place(index + 2)} aria-hidden="true">
                {value}
              </span>
            ),
        );
      return (
        <Roving class="picture" label="Outcomes">
          <p class="muted">
            <code>{down.name}</code> runs down, and <code>{across.name}</code> across.
          </p>
          <div class="grid" style={{ "--columns": across.values.length }}>
            {ticks(across.values, "across", (line) => ({ gridRow: 1, gridColumn: line }))}
            {ticks(down.values, "down", (line) => ({ gridRow: line, gridColumn: 1 }))}
            {all.map((cell) => spot(cell, { gridRow: (cell.place[0] ?? 0) + 2, gridColumn: (cell.place[1] ?? 0) + 2 }))}
          </div>
        </Roving>
      );
    }

    if (down) {
      const textOf = (cell: TableCell) => down.values[cell.place[0] ?? 0] + (showsAnswers ? ` → ${cell.answer}` : "");
      return (
        <Roving class="picture" label="Outcomes">
          <div class="strip">{all.map((cell) => button(cell, "entry", textOf(cell)))}</div>
        </Roving>
      );
    }

    return (
      <Roving class="picture" label="Outcomes">
        {table.groups.map(({ title, columns, cells }) => {
          const byOutcome = OUTCOMES.map((outcome) => cells.filter((cell) => cell.winner === outcome));
          const rarest = byOutcome.filter((some) => some.length > 0).sort((a, b) => a.length - b.length)[0] ?? [];
          return (
            <section key={title}>
              <h3>{title}</h3>
              <div class="spots" style={columns ? { "--columns": columns } : undefined}>
                {cells.map((cell) => spot(cell))}
              </div>
              {rarest.length < cells.length && (
                <div class="entries">
                  {rarest.slice(0, MOST_INPUTS_SPELT_OUT).map((cell) => button(cell, "entry", cell.label))}
                  {rarest.length > MOST_INPUTS_SPELT_OUT && (
                    <span class="muted">and {rarest.length - MOST_INPUTS_SPELT_OUT} more</span>
                  )}
                </div>
              )}
            </section>
          );
        })}
      </Roving>
    );
  },
  (before, after) => before.table === after.table,
);

function Outcomes({ table, onOpen }: { table: Table; onOpen(cell: TableCell): void }) {
  const [pointing, setPointing] = useState<{ table: Table; cell: TableCell } | null>(null);
  const present = new Set(table.groups.flatMap((group) => group.cells.map((cell) => cell.winner)));
  return (
    <>
      <div class="legend">
        {OUTCOMES.map((outcome) => present.has(outcome) && <Badge key={outcome} winner={outcome} />)}
        {pointing?.table === table ? (
          <code>{describe(table, pointing.cell)}</code>
        ) : (
          <span class="muted">Each cell is an input. Click to explain it.</span>
        )}
      </div>
      <Picture table={table} onPoint={(cell) => setPointing({ table, cell })} onOpen={onOpen} />
      {table.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </>
  );
}

type Ranges = Record<string, string>;

function RangeForm({ names, onChange }: { names: string[]; onChange(ranges: Ranges): void }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget as HTMLFormElement)];
    onChange(Object.fromEntries(fields.map(([name, text]) => [name, String(text).trim()]).filter(([, text]) => text)));
  };

  return (
    <form class="buttons ranges" onSubmit={submit}>
      {names.map((name) => (
        <label key={name}>
          <code>{name}</code> <input name={name} size={7} placeholder="as 1..9" autocomplete="off" />
        </label>
      ))}
      <button type="submit">Set ranges</button>
    </form>
  );
}

export function TableView({ rules, isShown, visit }: { rules: Rules; isShown: boolean; visit(to: Visit): void }) {
  const [ranges, setRanges] = useState<Ranges>({});
  const [seconds, setSeconds] = useState(FIRST_SECONDS);
  const job = useJob("table", isShown ? { ...rules, ranges, seconds } : null);
  const grundy = useJob("grundy", isShown ? { ...rules, seconds: GRUNDY_SECONDS } : null);

  // A range that the rules refuse must keep its field, so that it can be mended.
  const names = [...new Set([...useLastKnown(job.result?.variables, []), ...Object.keys(ranges)])];
  const allowMoreTime = () => setSeconds(5 * seconds);
  const open = (cell: TableCell) =>
    visit({ source: "a cell of the table", input: cell.input, cases: "single", caseNumber: 1 });

  return (
    <>
      <JobView job={{ ...grundy, error: job.error ? undefined : grundy.error }} doing="Computing Grundy values">
        {(values) => values && <GrundyPlot grundy={values} />}
      </JobView>
      {names.length > 0 && <RangeForm names={names} onChange={setRanges} />}
      <JobView job={job} doing="Solving small inputs" remedies={{ more_time: allowMoreTime }}>
        {(table) => (
          <>
            <Outcomes table={table} onOpen={open} />
            {table.hasUnknown && (
              <button type="button" onClick={allowMoreTime}>
                Allow more time
              </button>
            )}
          </>
        )}
      </JobView>
    </>
  );
}
