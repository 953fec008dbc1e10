import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Job } from "../engine/use_job.ts";
import { ProblemNote, type Remedies } from "./problem_note.tsx";

/** Work that ends sooner shows no progress, which would only flicker. */
const PATIENCE_MILLISECONDS = 300;

function useIsSlow(job: Job): boolean {
  const isRunning = job.status === "running";
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    setHasWaited(false);
    if (!isRunning) return;
    const timer = setTimeout(setHasWaited, PATIENCE_MILLISECONDS, true);
    return () => clearTimeout(timer);
  }, [isRunning]);
  return isRunning && hasWaited;
}

interface JobViewProps<Result> {
  job: Job<Result>;
  /** Says what is being done, as in "Searching". */
  doing: string;
  remedies?: Remedies;
  children(result: Result): ComponentChildren;
}

/** Shows a job's result, or else its progress with a button to stop it, or what went wrong. */
export function JobView<Result>({ job, doing, remedies, children }: JobViewProps<Result>) {
  const isSlow = useIsSlow(job);

  // If the control that has the focus goes, the keyboard goes on from here rather than from the top of the page.
  const whole = useRef<HTMLDivElement>(null);
  const focused = useRef<Element>(null);
  useEffect(() => {
    if (focused.current?.isConnected !== false || document.activeElement !== document.body) return;
    whole.current?.focus({ preventScroll: true });
  });
  const onFocusIn = (event: FocusEvent) => {
    focused.current = event.target as Element;
  };

  return (
    <div class="job" tabIndex={-1} ref={whole} onFocusIn={onFocusIn} aria-busy={job.status === "running"}>
      {isSlow && (
        <div class="note working">
          <span class="spinner" />
          <p>
            <span role="status">{doing}…</span>{" "}
            <span class="muted" aria-live="off">
              {job.progress}
            </span>
          </p>
          <button type="button" onClick={job.stop}>
            Stop
          </button>
        </div>
      )}
      {job.status === "stopped" && (
        <div class="note working">
          <p role="status">Stopped.</p>
          <button type="button" onClick={job.restart}>
            Run again
          </button>
        </div>
      )}
      {job.error && <ProblemNote error={job.error} remedies={remedies} />}
      {job.result !== undefined && (
        <div class="result" inert={isSlow}>
          {children(job.result)}
        </div>
      )}
    </div>
  );
}
