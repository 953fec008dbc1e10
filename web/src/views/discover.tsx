import type { Rules } from "../engine/api.ts";
import { JobView } from "../parts/job_status.tsx";
import { CopyButton } from "../parts/text_buttons.tsx";
import { useStartedJob } from "./use_started_job.ts";

/** The effort is counted in steps, which take longer here than in the native command. */
const SECONDS = 45;

export function DiscoverView({ rules, append }: { rules: Rules; append(text: string): void }) {
  const { job, isOutdated, start } = useStartedJob("discover", rules, SECONDS);
  return (
    <>
      <p>
        Discover reads only the rules, and looks for a formula that survives every input it can think of. What it finds
        is a conjecture, not a proof.
      </p>
      <div class="buttons">
        <button type="button" class={job.result && !isOutdated ? "" : "primary"} onClick={start}>
          Look for a formula
        </button>
      </div>
      <JobView job={job} doing="Looking for a formula">
        {({ claim, comment, summary }) =>
          claim === null ? (
            <p role="status">{summary} The table may show you a pattern, and Export can write the search instead.</p>
          ) : (
            <>
              <p class="finding good" role="status">
                <span aria-hidden="true">✓</span> A formula survived.
              </p>
              <pre>{claim}</pre>
              <p>{summary}</p>
              <div class="buttons">
                {rules.rules.includes(comment + claim) ? (
                  <span role="status">It is at the end of the rules, where it replaces any earlier claim.</span>
                ) : (
                  <button type="button" class="primary" onClick={() => append(comment + claim)}>
                    Add to the rules
                  </button>
                )}
                <CopyButton text={claim} what="the claim" />
                {isOutdated && !rules.rules.includes(claim) && (
                  <span class="muted">The rules have changed since this result.</span>
                )}
              </div>
            </>
          )
        }
      </JobView>
    </>
  );
}
