#!/usr/bin/env node
// The npm command. The compiled program blocks while it works, so it runs in a worker. This thread stays free to read
// standard input, to watch a user's program and to hear of signals.
import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";
import { serve } from "./bridge.ts";
import { endProgram, findProgram, runProgram } from "./programs.ts";
import { readInput } from "./standard_input.ts";

/** What the worker may ask of this thread. */
const services = { findProgram, runProgram, readInput };
export type Services = typeof services;

export interface Start {
  words: string[];
  /** The width of the terminal of standard error, or 0. */
  columns: number;
  line: ReturnType<typeof serve>;
}

/** The exit code for a limit, as docs/command-line.md has it. */
const EXIT_LIMIT = 3;

// To look at a stream makes Node take it over, which would make a pipe non-blocking. On a Windows terminal the same step
// turns on the escape codes.
const columns = isatty(2) ? process.stderr.columns : 0;
const start: Start = { words: process.argv.slice(2), columns, line: serve(services) };

const worker = new Worker(new URL("./worker.js", import.meta.url), {
  workerData: start,
  transferList: [start.line.port],
  stdout: true,
  stderr: true,
});

worker.on("exit", (status) => process.exit(status));
worker.on("error", (error) => {
  process.stderr.write(`whowins: error: WebAssembly stopped: ${error.message}\n`, () => process.exit(EXIT_LIMIT));
  worker.removeAllListeners("exit");
});

process.on("exit", endProgram);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.once(signal, () => {
    endProgram();
    // Dying of the signal tells a calling shell to stop too.
    process.kill(process.pid, signal);
  });
}
