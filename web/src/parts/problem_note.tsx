import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Diagnostic, Remedy } from "../engine/api.ts";

export type Remedies = Partial<Record<Remedy, () => void>>;

/** What the button under an error does, for each remedy that the library may suggest. */
export const RemedyContext = createContext<Remedies>({});

const REMEDY_LABELS: Record<Remedy, string> = {
  counted_cases: "Read a count of cases first",
  single_case: "Read it as one case",
  use_claim: "Answer by the claim",
  use_search: "Use the search",
  more_time: "Allow more time",
  check_game: "Go to Check",
  list_games: "Start from a blank game",
};

function sentence(text: string): string {
  // A message may start with a name from the rules, which must keep its spelling.
  const start = /^[a-z]+ /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?]$/.test(start) ? start : `${start}.`;
}

function Message({ error }: { error: Diagnostic }) {
  const place = error.location?.line ? error.location : null;
  return (
    <>
      <p>
        {place && (
          <strong>
            {place.file === "input" ? "Input" : "Rules"}, line {place.line}, column {place.column}:{" "}
          </strong>
        )}
        {place ? error.cause : <strong>{sentence(error.cause)}</strong>}
      </p>
      {error.notes.map((note) => (
        <p key={note}>{sentence(note)}</p>
      ))}
      {error.hint && <p>{sentence(error.hint)}</p>}
    </>
  );
}

/** Shows an error or a limit in words, with a button for whatever would help. */
export function ProblemNote({ error, remedies }: { error: Diagnostic; remedies?: Remedies | undefined }) {
  const actions = { ...useContext(RemedyContext), ...remedies };
  const offered = new Set<Remedy>(error.remedy ? [error.remedy] : []);
  if (error.isOutOfTime) offered.add("more_time");

  return (
    <div class={`note ${error.kind === "limit" || error.kind === "usage" ? "limit" : "error"}`} role="alert">
      {[error, ...error.others].map((one, index) => (
        <Message key={index} error={one} />
      ))}
      <div class="buttons">
        {[...offered].map(
          (remedy) =>
            actions[remedy] && (
              <button type="button" key={remedy} onClick={actions[remedy]}>
                {REMEDY_LABELS[remedy]}
              </button>
            ),
        )}
      </div>
    </div>
  );
}
