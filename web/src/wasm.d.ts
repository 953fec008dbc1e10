// The modules that Emscripten makes, which exist only after a build.
declare module "#wasm/playground.mjs" {
  const create: import("./engine/api.ts").CreatePlayground;
  export default create;
}

declare module "#wasm/command.mjs" {
  const create: import("../command/host.ts").CreateCommand;
  export default create;
}
