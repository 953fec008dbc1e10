import { useState } from "preact/hooks";
import type { Rules } from "../engine/api.ts";
import { useJob } from "../engine/use_job.ts";

/** A job that takes seconds, and so starts only when it is asked to. It goes on while other views are shown. */
export function useStartedJob<Name extends "check" | "discover">(call: Name, rules: Rules, firstSeconds: number) {
  const [request, setRequest] = useState<(Rules & { seconds: number }) | null>(null);
  const job = useJob(call, request);

  const startWith = (seconds: number) => {
    setRequest({ ...rules, seconds });
    job.restart();
  };
  const isOutdated = request !== null && request.rules !== rules.rules;
  return {
    // The last result would be taken for that of a new run, and an error in earlier rules for one in these.
    job: { ...job, result: job.status === "done" ? job.result : undefined, error: isOutdated ? undefined : job.error },
    isOutdated,
    start: () => startWith(firstSeconds),
    startLonger: () => startWith(4 * (request?.seconds ?? firstSeconds)),
  };
}
