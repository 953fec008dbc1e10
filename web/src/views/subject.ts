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
