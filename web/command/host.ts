// What the compiled command needs of JavaScript. cli/platform/*_node.cpp call it.
import type { Ran, Run } from "./programs.ts";

export interface Host {
  isWindows: boolean;
  findProgram(name: string): string | null;
  runProgram(run: Run): Ran;
  /** Says whether standard input has bytes, or has ended, within this time. */
  waitForInput(milliseconds: number): boolean;
}

/** An open file of Emscripten's, as far as it is adjusted here. */
export interface Stream {
  /** The descriptor that Node has for it. */
  nfd: number;
  seekable: boolean;
  tty: false | { ops: { ioctl_tiocgwinsz(): [rows: number, columns: number] } };
}

export interface CommandModule {
  ENV: Record<string, string | undefined>;
  FS: { getStream(descriptor: number): Stream; open(...args: unknown[]): Stream };
  callMain(words: string[]): number;
}

export type CreateCommand = (settings: {
  host: Host;
  preRun: (module: CommandModule) => void;
}) => Promise<CommandModule>;
