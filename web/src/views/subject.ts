import { useState } from "preact/hooks";
import type { Cases, InputText, Reading } from "../engine/api.ts";

/** One case to explain or to play. */
export interface Subject {
  reading: Reading;
  input: InputText;
  caseNumber: number;
}

/** An input that another view has opened in Explain. The visitor's own input stays as it is meanwhile. */
export interface Visit {
  /** This completes "This input is …". */
  source: string;
  input: string;
  cases: Cases;
  caseNumber: number;
}

/** State that goes back to its first value whenever the subject changes, as the moves made so far must. */
export function useStateOf<State>(subject: Subject, first: State): [State, (state: State) => void] {
  const { rules, cases } = subject.reading;
  const identity = [rules, cases, subject.input, subject.caseNumber];
  const [held, setHeld] = useState({ identity, state: first });
  const isSame = identity.every((part, index) => part === held.identity[index]);
  return [isSame ? held.state : first, (state) => setHeld({ identity, state })];
}
