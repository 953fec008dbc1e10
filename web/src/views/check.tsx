import type { Counterexample, Rules } from "../engine/api.ts";
import { JobView } from "../parts/job_status.tsx";
import { CopyButton, SaveButton } from "../parts/text_buttons.tsx";
import type { Visit } from "./subject.ts";
import { useStartedJob } from "./use_started_job.ts";

const SECONDS = 5;
const LONGEST_EXCERPT = 600;
const MOST_LATER_INPUTS = 4;

function Excerpt({ title, text }: { title: string; text: string }) {
  const shown = text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)} …` : text.trimEnd();
  return (
    <figure class="excerpt">
      <figcaption>{title}</figcaption>
      <pre>{shown || "(nothing)"}</pre>
    </figure>
  );
}

function Finding({ found, visit }: { found: Counterexample; visit(to: Visit): void }) {
  const explain = () =>
    visit({ source: "the counterexample", input: found.input, cases: "usual", caseNumber: found.failing_case });
  return (
    <>
      <p class="finding bad" role="status">
        <span aria-hidden="true">✗</span> {found.summary}
      </p>
      {found.quote && <pre>{found.quote}</pre>}
      <div class="excerpts">
        <Excerpt title="Input" text={found.description || found.input} />
        {found.has_expected && <Excerpt title="Right answer" text={found.expected} />}
        <Excerpt title="The claim’s answer" text={found.actual} />
      </div>
      {found.later_inputs.slice(0, MOST_LATER_INPUTS).map((later) => (
        <div class="excerpts" key={later.input}>
          <Excerpt
            title={`After ${later.moves.map((move) => move || "the only move").join(" and then ")}`}
            text={later.input}
          />
          <Excerpt title="The claim’s answer" text={later.actual} />
        </div>
      ))}
      {found.reason && <p>{found.reason}</p>}
      <div class="buttons">
        <button type="button" class="primary" onClick={explain}>
          Open in Explain
        </button>
        <CopyButton text={found.input} what="the counterexample" />
        <SaveButton text={found.input} name="counterexample.txt" />
      </div>
    </>
  );
}

export function CheckView({ rules, visit }: { rules: Rules; visit(to: Visit): void }) {
  const { job, isOutdated, start, startLonger } = useStartedJob("check", rules, SECONDS);
  return (
    <>
      <p>
        Is your formula right? Write it as <code>claim()</code> beside the rules. Check makes inputs, compares the claim
        with exact search, and shrinks the first one on which they differ.
      </p>
      <div class="buttons">
        <button type="button" class={job.result && !isOutdated ? "" : "primary"} onClick={start}>
          Check the claim
        </button>
        {isOutdated && job.result && <span class="muted">The rules have changed since this result.</span>}
      </div>
      <JobView job={job} doing="Looking for a mistake" remedies={{ more_time: startLonger }}>
        {({ counterexample, coverage, warning }) =>
          counterexample ? (
            <Finding found={counterexample} visit={visit} />
          ) : (
            <>
              <p class="finding good" role="status">
                <span aria-hidden="true">✓</span> No mistake found.
              </p>
              <p>{coverage}</p>
              {warning && <p>{warning}</p>}
              <button type="button" onClick={startLonger}>
                Look for longer
              </button>
            </>
          )
        }
      </JobView>
    </>
  );
}
