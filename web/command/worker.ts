// Runs the compiled command, and gives it the files and the environment of the process.
import { constants, fstatSync } from "node:fs";
import { tmpdir } from "node:os";
import { isatty } from "node:tty";
import { workerData } from "node:worker_threads";
import createCommand from "#wasm/command.mjs";
import { callerOf } from "./bridge.ts";
import type { CommandModule, Host, Stream } from "./host.ts";
import type { Services, Start } from "./main.ts";

const { words, columns, line } = workerData as Start;
const call = callerOf<Services>(line);

/** The bytes of standard input that have arrived and are not read yet. They are empty at its end. */
let arrived: Uint8Array | null = null;

const host: Host = {
  isWindows: process.platform === "win32",
  findProgram: (name) => call("findProgram", name),
  runProgram: (run) => call("runProgram", run),
  waitForInput(milliseconds) {
    try {
      arrived ??= call("readInput", milliseconds);
    } catch {
      // The read that follows meets the end of the input, or reports the error.
      return true;
    }
    return arrived !== null;
  },
};

function readInput(memory: Int8Array, offset: number, length: number): number {
  const bytes = arrived ?? call("readInput", -1) ?? new Uint8Array();
  const taken = bytes.subarray(0, length);
  memory.set(taken, offset);
  arrived = bytes.length > length ? bytes.subarray(length) : null;
  return taken.length;
}

/** Emscripten takes every standard stream for a terminal, and every other file for one that can seek. */
function adjustFiles(files: CommandModule["FS"]): void {
  for (const descriptor of [0, 1, 2]) {
    files.getStream(descriptor).tty = isatty(descriptor) && { ops: { ioctl_tiocgwinsz: () => [0, columns] } };
  }
  Object.assign(files.getStream(0), {
    node: { mode: constants.S_IFIFO },
    stream_ops: { read: (_stream: Stream, ...range: Parameters<typeof readInput>) => readInput(...range) },
  });

  const open = files.open;
  files.open = (...args) => {
    const stream = open(...args);
    stream.seekable = fstatSync(stream.nfd).isFile();
    return stream;
  };
}

const command = await createCommand({
  host,
  preRun: ({ ENV }) => Object.assign(ENV, process.env, { TMPDIR: tmpdir() }),
});
adjustFiles(command.FS);
process.exit(command.callMain(words));
