// Runs the library away from the page's own thread.
import createPlayground from "#wasm/playground.mjs";
import type { InputText, PlaygroundModule } from "./api.ts";

export interface Order {
  code: WebAssembly.Module;
  request: string;
  input: InputText;
}

/** `reply` is JSON. After a `crash` the worker is of no more use, and after `isLarge` it holds much memory. */
export type Report = { progress: string } | { reply: string; isLarge: boolean } | { crash: string };

/** The memory of WebAssembly never shrinks, so past this size it pays to start anew. */
const LARGE_MEMORY = 2 ** 27;

let library: PlaygroundModule | undefined;
let memory: WebAssembly.Memory | undefined;

function load(code: WebAssembly.Module): Promise<PlaygroundModule> {
  return new Promise((resolve, reject) => {
    createPlayground({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(code, imports).then((instance) => {
          memory = instance.exports.memory as WebAssembly.Memory;
          done(instance);
        }, reject);
      },
    }).then(resolve, reject);
  });
}

const report = (message: Report) => self.postMessage(message);

self.addEventListener("message", async ({ data: { code, request, input } }: MessageEvent<Order>) => {
  try {
    library ??= await load(code);
    const text = typeof input === "string" ? input : await input.arrayBuffer();
    const reply = library.call(request, text, (progress) => report({ progress }));
    report({ reply, isLarge: (memory?.buffer.byteLength ?? 0) > LARGE_MEMORY });
  } catch (error) {
    report({ crash: error instanceof Error ? error.message : "the program failed" });
  }
});
