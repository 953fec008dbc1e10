// scripts/web runs this once for each mode: "site", "file" and "command".
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const build = (path: string) => fileURLToPath(new URL(`../build/${path}`, import.meta.url));

/** The page hands each worker the compiled module, so Emscripten's own address of it must not bundle a second copy. */
const withoutOwnAddress: Plugin = {
  name: "without-own-address",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("playground.mjs") ? code.replace(/new URL\(['"]playground\.wasm['"], import\.meta\.url\)/, "{}") : null,
};

const common: UserConfig = {
  worker: { plugins: () => [withoutOwnAddress] },
  base: "./",
  cacheDir: build("vite"),
  logLevel: "warn",
  resolve: { alias: { "#wasm": build("wasm") } },
};

/** The licences of the bundled packages ask to be passed on. */
const license = { fileName: "licences.md" };

/** The static site, which may be served from any path. */
const site: UserConfig = {
  build: { outDir: build("web"), emptyOutDir: true, chunkSizeWarningLimit: 1000, license },
};

/** The same as one page, with the WebAssembly inside it. */
const file: UserConfig = {
  plugins: [viteSingleFile()],
  build: { outDir: build("one-file"), emptyOutDir: true },
};

const command: UserConfig = {
  ssr: { noExternal: true },
  plugins: [
    {
      name: "whowins-wasm",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "command.wasm", source: readFileSync(build("wasm/command.wasm")) });
      },
    },
  ],
  build: {
    ssr: true,
    target: "node20",
    outDir: build("npm-package/lib"),
    emptyOutDir: true,
    license,
    rolldownOptions: { input: ["command/main.ts", "command/worker.ts"], output: { chunkFileNames: "[name].js" } },
  },
};

export default defineConfig(({ mode }) => ({ ...common, ...({ file, command }[mode] ?? site) }));
