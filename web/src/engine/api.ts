// The requests that web/binding answers, and its replies. A number that may need more than 53 bits is a string.

export type Player = "alice" | "bob";
export type Winner = Player | "draw";
export type Cases = "usual" | "counted" | "single";
export type Method = "usual" | "search" | "claim";

/** Lines and columns count from 1, and columns count code points. The file is "input" or stands for the rules. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export type Remedy =
  "counted_cases" | "single_case" | "use_claim" | "more_time" | "check_game" | "list_games" | "use_search";

export interface Diagnostic {
  kind: "usage" | "input" | "rules" | "io" | "limit" | "cancelled";
  cause: string;
  location: Place | null;
  end: Place | null;
  excerpt: string;
  notes: string[];
  hint: string;
  remedy: Remedy | null;
  others: Diagnostic[];
  /** The limit that was reached is that on time. */
  isOutOfTime?: boolean;
}

export interface Answers {
  count: number;
  first: { winner: Winner | null; text: string }[];
  /** All answers, as a judge expects them. */
  output: string;
}

/** A move's index among those of its position, or its label. */
export type Step = number | string;

export interface Part {
  kind: "board" | "row" | "heaps" | "text";
  name: string;
  rows: string[][];
  heaps: { size: string; stones: number; isBlock: boolean }[];
  hasIndices: boolean;
}

export interface Move {
  label: string;
  points: string;
  after: string;
  /** The cells that it changes, each as "PART:ROW:COLUMN". In heaps the row is the heap, and the column the stone. */
  cells: string[];
}

export interface LineStep {
  step: Step;
  player: Player;
  label: string;
  points: string;
}

export interface JudgedMove {
  step: Step;
  label: string;
  winner: Winner | null;
  outcome: string;
  isBest: boolean;
  reply: string;
  keepsTurn: boolean;
  sameAs: number | null;
}

export interface Explanation {
  answer: string;
  reason: string;
  moves: JudgedMove[];
  line: LineStep[];
  lineEnds: boolean;
  lineRepeats: boolean;
}

export interface Standing {
  /** Each move says who would have won before it, and who after it. */
  history: (LineStep & { expected: Winner; winner: Winner })[];
  scene: Part[];
  player: Player | null;
  moves: Move[];
  hasMoreMoves: boolean;
  isEndless: boolean;
  scores: Record<Player, string> | null;
  winner: Winner | null;
  /** A best move, with its index if it is among `moves`, since two moves may have one label. */
  best: { label: string; index: number | null } | null;
  explanation: Explanation | null;
}

export interface TableCell {
  input: string;
  label: string;
  /** The index of its value on each axis. */
  place: number[];
  winner: Winner | null;
  answer: string;
}

export interface Table {
  axes: { name: string; values: string[] }[];
  /** A group has `columns` where rows of that length line up its inputs. */
  groups: { title: string; columns: number | null; cells: TableCell[] }[];
  variables: string[];
  hasOwnAnswers: boolean;
  hasUnknown: boolean;
  notes: string[];
}

export interface Grundy {
  values: number[];
  lastHeap: number;
  preperiod: number | null;
  period: number | null;
}

/** docs/checking.md describes these keys, which are those of `check --json`. */
export interface Counterexample {
  input: string;
  expected: string;
  actual: string;
  has_expected: boolean;
  failing_case: number;
  summary: string;
  quote: string;
  reason: string;
  description: string;
  later_inputs: { moves: string[]; input: string; actual: string }[];
}

export interface Rules {
  rules: string;
  /** The game of the catalogue that has these rules, or "". */
  origin: string;
}

export interface Reading extends Rules {
  cases: Cases;
  method: Method;
  seconds: number;
}

export interface Calls {
  compile: { request: Rules; result: { description: string } };
  solve: { request: Reading; result: Answers };
  explore: {
    request: Reading & { caseNumber: number; path: Step[]; moves: number; judged: number };
    result: Standing;
  };
  table: { request: Rules & { ranges: Record<string, string>; seconds: number }; result: Table };
  grundy: { request: Rules & { seconds: number }; result: Grundy | null };
  check: {
    request: Rules & { seconds: number };
    result: { counterexample: Counterexample | null; coverage: string; warning: string };
  };
  discover: {
    request: Rules & { seconds: number };
    result: { claim: string | null; comment: string; summary: string };
  };
  export: { request: Rules & { method: Method }; result: { method: "claim" | "search"; source: string } };
}

export type Call = keyof Calls;
export type Reply<Name extends Call> = { result: Calls[Name]["result"] } | { error: Diagnostic };

/** A file that is too large for the editor stays a file, and only the worker reads it. */
export type InputText = string | File;

export interface PlaygroundModule {
  call(request: string, input: string | ArrayBuffer, onProgress: (line: string) => void): string;
}

export type CreatePlayground = (settings: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}) => Promise<PlaygroundModule>;
