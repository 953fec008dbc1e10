import codeUrl from "#wasm/playground.wasm?url";
import type { Call, Diagnostic, InputText, Reply } from "./api.ts";
import type { Order, Report } from "./worker.ts";
import LibraryWorker from "./worker.ts?worker&inline";

/** Work that is no longer wanted gets this long to end by itself, which keeps what the worker has searched. */
const GRACE_MILLISECONDS = 150;

let code: Promise<WebAssembly.Module> | undefined;

/** All workers share one compilation. It reads bytes rather than a stream, so that a host may send any media type. */
function compiledCode(): Promise<WebAssembly.Module> {
  code ??= fetch(codeUrl).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  return code;
}

function failure(cause: string, hint: string): { error: Diagnostic } {
  const place = { location: null, end: null, excerpt: "" };
  return { error: { kind: "io", cause, hint, ...place, notes: [], remedy: null, others: [] } };
}

export interface Task<Name extends Call> {
  call: Name;
  /** This is JSON, and names the call too. */
  request: string;
  input: InputText;
  signal: AbortSignal;
  onProgress(line: string): void;
}

/** One worker, which starts when it is first needed, and again after it was stopped. */
export class Engine {
  #worker: Worker | undefined;
  #lastTask: Promise<unknown> = Promise.resolve();

  /** Tasks run in turn. The result is null for one that was aborted. */
  run<Name extends Call>(task: Task<Name>): Promise<Reply<Name> | null> {
    const reply = this.#lastTask.then(async () => {
      try {
        const module = await compiledCode();
        return task.signal.aborted ? null : await this.#send(module, task);
      } catch (error) {
        code = undefined;
        return failure(
          `the engine could not be loaded: ${String(error)}`,
          "reload the page, in a browser from 2024 on",
        );
      }
    });
    this.#lastTask = reply;
    return reply;
  }

  /** Ends the worker once its tasks have ended. */
  release(): void {
    this.#lastTask = this.#lastTask.then(() => this.#end());
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #send<Name extends Call>(module: WebAssembly.Module, task: Task<Name>): Promise<Reply<Name> | null> {
    this.#worker ??= new LibraryWorker();
    const worker = this.#worker;

    return new Promise((resolve) => {
      let timer: number | undefined;
      const finish = (reply: Reply<Name> | null, keepsWorker: boolean) => {
        clearTimeout(timer);
        task.signal.removeEventListener("abort", onAbort);
        if (!keepsWorker) this.#end();
        resolve(task.signal.aborted ? null : reply);
      };
      const onAbort = () => {
        timer = window.setTimeout(() => finish(null, false), GRACE_MILLISECONDS);
      };
      const onCrash = (cause: string) => finish(failure(`the engine stopped: ${cause}`, "try again"), false);

      task.signal.addEventListener("abort", onAbort);
      worker.onerror = (event) => onCrash(event.message ?? "its worker could not start");
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("progress" in data) {
          task.onProgress(data.progress);
        } else if ("crash" in data) {
          onCrash(data.crash);
        } else {
          // Only an exploration has any use for what it has searched.
          const reply: Reply<Name> = JSON.parse(data.reply);
          finish(reply, !data.isLarge || (task.call === "explore" && "result" in reply));
        }
      };
      worker.postMessage({ code: module, request: task.request, input: task.input } satisfies Order);
    });
  }
}
