// All that the page shows of one game. It is made anew when the game changes.
import { useEffect, useState } from "preact/hooks";
import { blankGame, catalogue, rulesOf } from "./catalogue.ts";
import type { Answers, Diagnostic, Method, Reading } from "./engine/api.ts";
import { useJob } from "./engine/use_job.ts";
import { AnswerPane } from "./panes/answer_pane.tsx";
import { InputPane } from "./panes/input_pane.tsx";
import { RulesPane } from "./panes/rules_pane.tsx";
import { type View, ViewTabs } from "./panes/view_tabs.tsx";
import { type Remedies, RemedyContext } from "./parts/problem_note.tsx";
import { useLastKnown } from "./parts/use_last_known.ts";
import { LONGEST_NAME } from "./storage/draft.ts";
import type { Drafts } from "./storage/use_drafts.ts";
import { CheckView } from "./views/check.tsx";
import { DiscoverView } from "./views/discover.tsx";
import { ExplainView } from "./views/explain.tsx";
import { ExportView } from "./views/export.tsx";
import { PlayView } from "./views/play.tsx";
import type { Subject, Visit } from "./views/subject.ts";
import { TableView } from "./views/table.tsx";

/** Work starts when typing has paused for this long. */
const PAUSE_MILLISECONDS = 250;
const FIRST_SECONDS = 10;
const NO_ANSWERS: Answers = { count: 0, first: [], output: "" };

function useAfterPause<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function isInInput(error: Diagnostic | undefined): boolean {
  return error?.location?.file === "input";
}

function Title({ drafts, summary }: { drafts: Drafts; summary: string }) {
  const { name } = drafts.current;
  const isOwn = !catalogue.has(drafts.id);
  return (
    <div class="title">
      <h1 class={isOwn ? "unseen" : ""}>{name || "untitled"}</h1>
      {isOwn && (
        <input
          aria-label="Name of the game"
          value={name}
          maxLength={LONGEST_NAME}
          onInput={(event) => drafts.edit({ name: event.currentTarget.value })}
        />
      )}
      <p class="muted">{summary}</p>
    </div>
  );
}

function VisitBanner({ visit, keep, leave }: { visit: Visit; keep(): void; leave(): void }) {
  const LONGEST_SHOWN = 60;
  const input = visit.input.trim().replaceAll("\n", " / ");
  return (
    <div class="note visit">
      <p>
        This is {visit.source}:{" "}
        <code>{input.length > LONGEST_SHOWN ? `${input.slice(0, LONGEST_SHOWN)} …` : input}</code>
      </p>
      <div class="buttons">
        <button type="button" onClick={keep}>
          Keep it as a new game
        </button>
        <button type="button" onClick={leave}>
          Back to my input
        </button>
      </div>
    </div>
  );
}

interface WorkbenchProps {
  drafts: Drafts;
  view: View;
  setView(view: View): void;
  notify(message: string): void;
}

export function Workbench({ drafts, view, setView, notify }: WorkbenchProps) {
  const [file, setFile] = useState<File | null>(null);
  const [method, setMethod] = useState<Method>("usual");
  const [seconds, setSeconds] = useState(FIRST_SECONDS);
  const [chosenCase, setChosenCase] = useState(1);
  const [visit, setVisit] = useState<Visit | null>(null);
  const [appendices, setAppendices] = useState(0);

  const draft = useAfterPause(drafts.current);
  const rules = rulesOf(draft);
  const reading: Reading = { ...rules, cases: draft.cases, method, seconds };
  const input = file ?? draft.input;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new input of the visitor's own ends a visit
  useEffect(() => setVisit(null), [input]);

  const compiled = useJob("compile", rules);
  const solved = useJob("solve", reading, input);
  // An input that is not typed yet is no mistake. But some rules read nothing, and those get their answer.
  const lacksInput = typeof input === "string" && input.trim() === "" && solved.error?.kind === "input";
  const answers = lacksInput ? { ...solved, error: undefined, result: NO_ANSWERS } : solved;
  // The last description stays while the rules are being typed, so that the page does not jump.
  const description = useLastKnown(compiled.result?.description, "");
  const error = compiled.error ?? answers.error;

  const caseNumber = Math.min(chosenCase, solved.result?.count || 1);
  const subject: Subject = visit
    ? { reading: { ...reading, cases: visit.cases }, input: visit.input, caseNumber: visit.caseNumber }
    : { reading, input, caseNumber };

  const needsInput = view === "Explain" || view === "Play";
  const needsOwnInput = needsInput && !visit;
  let obstacle = "";
  if (compiled.error) {
    obstacle = "Mend the rules first.";
  } else if (needsOwnInput && lacksInput) {
    obstacle = "Type an input, or open a cell of the table.";
  } else if (needsOwnInput && (solved.error || solved.status === "stopped" || solved.result?.count === 0)) {
    obstacle = "This needs an input that has an answer.";
  }
  // Two searches of one hard input would only slow each other down, so these views wait for the answer.
  const isWaiting = needsOwnInput && solved.status === "running";
  const isShown = (name: View) => view === name && !obstacle && !isWaiting;
  if (isWaiting && solved.progress) obstacle = "This waits for the answer.";

  const openInExplain = (to: Visit) => {
    setVisit(to);
    setView("Explain");
    document.getElementById("tab-Explain")?.focus();
  };
  const keepVisit = ({ input: text, cases }: Visit) => drafts.add({ ...drafts.current, input: text, cases });
  const append = (text: string) => {
    drafts.edit({ rules: `${drafts.current.rules.trimEnd()}\n${text}` });
    setAppendices(appendices + 1);
  };

  const remedies: Remedies = {
    counted_cases: () => drafts.edit({ cases: "counted" }),
    single_case: () => drafts.edit({ cases: "single" }),
    use_claim: () => setMethod("claim"),
    use_search: () => setMethod("search"),
    more_time: () => setSeconds(6 * seconds),
    check_game: () => setView("Check"),
    list_games: () => drafts.add(blankGame),
  };

  return (
    <RemedyContext.Provider value={remedies}>
      <main class="workbench">
        <Title drafts={drafts} summary={description.split("\n")[0] ?? ""} />
        <RulesPane
          drafts={drafts}
          error={isInInput(error) ? undefined : error}
          revealsEnd={appendices}
          notify={notify}
        />
        <InputPane
          drafts={drafts}
          format={/^Input:.*/ms.exec(description)?.[0] ?? ""}
          file={file}
          error={isInInput(error) ? error : undefined}
          setFile={setFile}
          notify={notify}
        />
        <AnswerPane
          job={answers}
          method={method}
          caseNumber={visit ? 0 : caseNumber}
          setMethod={setMethod}
          chooseCase={(number) => {
            setChosenCase(number);
            setVisit(null);
          }}
        />
        <ViewTabs
          view={view}
          setView={setView}
          obstacle={obstacle}
          banner={
            needsInput &&
            visit && <VisitBanner visit={visit} keep={() => keepVisit(visit)} leave={() => setVisit(null)} />
          }
          panels={{
            Explain: <ExplainView subject={subject} isShown={isShown("Explain")} />,
            Play: <PlayView subject={subject} isShown={isShown("Play")} />,
            Table: <TableView rules={rules} isShown={isShown("Table")} visit={openInExplain} />,
            Check: <CheckView rules={rulesOf(drafts.current)} visit={openInExplain} />,
            Discover: <DiscoverView rules={rulesOf(drafts.current)} append={append} />,
            Export: <ExportView rules={rules} isShown={isShown("Export")} />,
          }}
        />
      </main>
    </RemedyContext.Provider>
  );
}
