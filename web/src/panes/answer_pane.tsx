import type { Answers, Method } from "../engine/api.ts";
import type { Job } from "../engine/use_job.ts";
import { JobView } from "../parts/job_status.tsx";
import { Badge, NAMES } from "../parts/outcome.tsx";
import { Roving } from "../parts/roving.tsx";
import { CopyButton } from "../parts/text_buttons.tsx";

const LONGEST_SHOWN_ANSWER = 200;

interface AnswerPaneProps {
  job: Job<Answers>;
  method: Method;
  caseNumber: number;
  setMethod(method: Method): void;
  chooseCase(caseNumber: number): void;
}

function AnswerList({
  answers,
  caseNumber,
  chooseCase,
}: { answers: Answers } & Pick<AnswerPaneProps, "caseNumber" | "chooseCase">) {
  const badges = answers.first.map(({ winner, text }, index) => (
    <Badge key={index} winner={winner}>
      {winner && text === NAMES[winner] && answers.count === 1 ? undefined : (
        <>
          {text.slice(0, LONGEST_SHOWN_ANSWER)}
          {text.length > LONGEST_SHOWN_ANSWER && " …"}
          {winner && text !== NAMES[winner] && <span class="unseen"> ({NAMES[winner]})</span>}
        </>
      )}
    </Badge>
  ));

  if (answers.count === 0) return <p class="muted">The input has no cases.</p>;
  if (answers.count === 1) return <p class="only-answer">{badges}</p>;
  return (
    <Roving class="answer-list" label="Cases">
      {badges.map((badge, index) => (
        <button type="button" key={index} aria-current={index + 1 === caseNumber} onClick={() => chooseCase(index + 1)}>
          <span class="muted">
            <span class="unseen">Case </span>
            {index + 1}
          </span>
          {badge}
        </button>
      ))}
      {answers.count > badges.length && (
        <span class="muted">and {(answers.count - badges.length).toLocaleString("en")} more</span>
      )}
    </Roving>
  );
}

export function AnswerPane({ job, method, caseNumber, setMethod, chooseCase }: AnswerPaneProps) {
  return (
    <section class="card answer" aria-label="Answer">
      <div class="card-head">
        <h2>Answer</h2>
        <div class="buttons">
          <select
            aria-label="Method"
            value={method}
            onChange={(event) => setMethod(event.currentTarget.value as Method)}
          >
            <option value="usual">Usual method</option>
            <option value="search">By search</option>
            <option value="claim">By claim</option>
          </select>
          {job.status === "done" && job.result && <CopyButton text={job.result.output} what="the answers" />}
        </div>
      </div>
      <div class="card-body" aria-live="polite">
        <JobView job={job} doing="Solving">
          {(answers) => <AnswerList answers={answers} caseNumber={caseNumber} chooseCase={chooseCase} />}
        </JobView>
      </div>
    </section>
  );
}
