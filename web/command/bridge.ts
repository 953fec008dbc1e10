// Lets a worker call the asynchronous functions of the main thread as if they were ordinary ones.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";

type Functions = Record<string, (argument: never) => Promise<unknown>>;

/** The worker's end. It sleeps on `isAnswered` until the reply is in the port. */
export interface Line {
  port: MessagePort;
  isAnswered: Int32Array;
}

export function serve(functions: Functions): Line {
  const { port1: ours, port2: theirs } = new MessageChannel();
  const isAnswered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

  ours.on("message", async ([name, argument]: [string, never]) => {
    try {
      ours.postMessage({ result: await functions[name]?.(argument) });
    } catch (error) {
      // A copy of an error would lose its code, which Emscripten turns into an errno.
      const { message, code } = error as NodeJS.ErrnoException;
      ours.postMessage({ error: { message, code } });
    }
    Atomics.store(isAnswered, 0, 1);
    Atomics.notify(isAnswered, 0);
  });
  return { port: theirs, isAnswered };
}

export function callerOf<Served extends Functions>({ port, isAnswered }: Line) {
  return <Name extends keyof Served>(name: Name, argument: Parameters<Served[Name]>[0]) => {
    Atomics.store(isAnswered, 0, 0);
    port.postMessage([name, argument]);
    // The notice of the last reply may arrive only now, so one wake-up proves nothing.
    while (Atomics.load(isAnswered, 0) === 0) Atomics.wait(isAnswered, 0, 0);

    const reply = receiveMessageOnPort(port)?.message;
    if (reply.error) throw Object.assign(new Error(), reply.error);
    return reply.result as Awaited<ReturnType<Served[Name]>>;
  };
}
