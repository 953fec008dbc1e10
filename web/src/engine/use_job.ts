import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Call, Calls, Diagnostic, InputText } from "./api.ts";
import { Engine } from "./engine.ts";

export interface Job<Result = unknown> {
  status: "idle" | "running" | "done" | "failed" | "stopped";
  /** While a job runs this is still the last one's, so that the page does not flicker. */
  result: Result | undefined;
  error: Diagnostic | undefined;
  progress: string;
  stop(): void;
  restart(): void;
}

interface Outcome<Result> {
  /** This identifies the run that it belongs to. */
  run: object | null;
  status: Job["status"];
  result?: Result | undefined;
  error?: Diagnostic;
  progress?: string;
}

/** Runs a request in a worker of its own, and again whenever it changes. Nothing runs while it is null. */
export function useJob<Name extends Call>(
  call: Name,
  request: Calls[Name]["request"] | null,
  input: InputText = "",
): Job<Calls[Name]["result"]> {
  const engine = useMemo(() => new Engine(), []);
  useEffect(() => () => engine.release(), [engine]);

  const [attempt, setAttempt] = useState(0);
  const json = request && JSON.stringify({ call, ...request });
  const run = useMemo(() => (json === null ? null : { json, input, attempt }), [json, input, attempt]);

  const [outcome, setOutcome] = useState<Outcome<Calls[Name]["result"]>>({ run: null, status: "idle" });
  const controller = useRef<AbortController>(null);

  useEffect(() => {
    if (!run) return;
    const own = new AbortController();
    controller.current = own;

    const onProgress = (progress: string) => {
      if (!own.signal.aborted) setOutcome((last) => ({ run, status: "running", result: last.result, progress }));
    };
    engine.run({ call, request: run.json, input: run.input, signal: own.signal, onProgress }).then((reply) => {
      if (reply) setOutcome({ run, status: "error" in reply ? "failed" : "done", ...reply });
    });
    return () => own.abort();
  }, [engine, call, run]);

  const isCurrent = run !== null && outcome.run === run;
  const waiting = run ? "running" : "idle";
  return {
    status: isCurrent ? outcome.status : waiting,
    result: outcome.result,
    error: isCurrent ? outcome.error : undefined,
    progress: (isCurrent && outcome.progress) || "",
    stop() {
      controller.current?.abort();
      setOutcome({ run, status: "stopped" });
    },
    restart: () => setAttempt(attempt + 1),
  };
}
