import { useState } from "preact/hooks";
import type { Step } from "../engine/api.ts";
import { useJob } from "../engine/use_job.ts";
import { useLastKnown } from "../parts/use_last_known.ts";
import type { Subject } from "./subject.ts";

/** A click can stand for any of so many moves, which is enough for dominoes on a board of 20 by 20. */
const MOVES_TO_KNOW = 800;

export interface Place {
  path: Step[];
  /** So many of the moves there get their outcome. With 0 there is no explanation at all. */
  judged: number;
}

function identityOf({ reading, input, caseNumber }: Subject): unknown[] {
  return [reading.rules, reading.cases, input, caseNumber];
}

/** Follows a view's moves through one case. It goes back to `start` whenever the subject changes. */
export function useExploration<Own extends Place>(subject: Subject, isShown: boolean, start: Own) {
  const identity = identityOf(subject);
  const isCurrent = (other: unknown[]) => identity.every((part, index) => part === other[index]);
  const [held, setHeld] = useState({ identity, place: start });
  const place = isCurrent(held.identity) ? held.place : start;

  const { reading, caseNumber, input } = subject;
  const request = { ...reading, caseNumber, path: place.path, moves: MOVES_TO_KNOW, judged: place.judged };
  const job = useJob("explore", isShown ? request : null, input);

  // The last subject's position stays on show until this one's arrives, and a click on it must not count.
  const onShow = useLastKnown(job.status === "done" || job.status === "failed" ? identity : undefined, []);
  const goTo = (next: Own) => {
    if (isCurrent(onShow)) setHeld({ identity, place: next });
  };
  return { job, place, goTo };
}
