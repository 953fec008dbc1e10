// Runs a user's solution for `check` and `gen`, one at a time.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, openSync, unlinkSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import which from "which";

export interface Run {
  path: string;
  args: string[];
  input: string;
  seconds: number;
  outputToKeep: number;
  outputLimit: number;
}

export interface Ran {
  end: "finished" | "crashed" | "timed_out" | "too_much_output" | "not_started";
  output: Uint8Array;
  crashCause: string;
  errorOutput: Uint8Array;
}

const isWindows = process.platform === "win32";

/** A judge ignores standard error, so only its end is kept. That holds the deepest stack that Java or Python print. */
const KEPT_ERRORS = 2 ** 18;

/** Most judges give a stack of 256 MiB, so that a deep recursion is no crash. Only a shell can ask for one. */
const WITH_LARGE_STACK = '{ ulimit -c 0; ulimit -s 262144 || ulimit -s "$(ulimit -Hs)"; } 2>/dev/null; exec "$@"';

let running: ChildProcess | undefined;

export function findProgram(name: string): Promise<string | null> {
  return which(name, { nothrow: true });
}

/** Ends the program that runs, if any, and all that it has started. */
export function endProgram(): void {
  if (running?.pid === undefined) return;
  if (!isWindows) {
    try {
      process.kill(-running.pid, "SIGKILL");
    } catch {
      // Its group has no member left.
    }
  } else if (running.exitCode === null) {
    spawnSync("taskkill", ["/pid", String(running.pid), "/t", "/f"]);
  }
}

/** The input is a file, as on a judge, because a program may stop reading early, or open /dev/stdin. */
function fileWith(text: string): number {
  const path = join(tmpdir(), `whowins-${randomUUID()}`);
  writeFileSync(path, text, { flag: "wx", mode: 0o600 });
  const file = openSync(path, "r");
  unlinkSync(path);
  return file;
}

function start({ path, args, input }: Run) {
  const file = fileWith(input);
  const [command, ...words] = isWindows ? [path, ...args] : ["/bin/sh", "-c", WITH_LARGE_STACK, "sh", path, ...args];
  try {
    return spawn(command as string, words, { stdio: [file, "pipe", "pipe"], detached: !isWindows, windowsHide: true });
  } finally {
    closeSync(file);
  }
}

export function runProgram(run: Run): Promise<Ran> {
  const child = start(run);
  running = child;

  const output: Buffer[] = [];
  let printed = 0;
  let errors = Buffer.alloc(0);
  let passedLimit: Ran["end"] | undefined;

  // What has left the program's group may hold the pipes open, so they are closed from this side.
  const stop = (limit: Ran["end"] | undefined) => {
    passedLimit ??= limit;
    endProgram();
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null;
  // Node's timers count milliseconds in 32 bits.
  const timer = setTimeout(() => stop(hasEnded() ? undefined : "timed_out"), Math.min(run.seconds * 1000, 2 ** 31 - 1));

  child.stdout?.on("data", (piece: Buffer) => {
    if (printed < run.outputToKeep) output.push(piece.subarray(0, run.outputToKeep - printed));
    printed += piece.length;
    if (printed > run.outputLimit) stop("too_much_output");
  });
  child.stderr?.on("data", (piece: Buffer) => {
    errors = Buffer.concat([errors, piece]).subarray(-KEPT_ERRORS);
  });
  child.on("error", () => stop("not_started"));
  child.on("exit", endProgram);

  return new Promise((resolve) => {
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      running = undefined;

      const end = passedLimit ?? (status === 0 ? "finished" : "crashed");
      const cause = signal ? `signal ${constants.signals[signal]} (${signal})` : `exit status ${status}`;
      resolve({ end, output: Buffer.concat(output), crashCause: end === "crashed" ? cause : "", errorOutput: errors });
    });
  });
}
