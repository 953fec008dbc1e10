// The suite that defines the rule language, on the WebAssembly build.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";

const cwd = fileURLToPath(new URL("../..", import.meta.url));
const SUITE = ["-B", "tests/conformance/conformance.py", "build/npm-installed/node_modules/.bin/whowins"];

const folders = readdirSync(`${cwd}/tests/language`).map((folder) => [`tests/language/${folder}`]);
for (const scripts of [...folders, ["--seeds", "1-20"]]) {
  test(`conformance: ${scripts.join(" ")}`, () => {
    const ran = spawnSync("python3", [...SUITE, ...scripts, "--legs", "machine"], { cwd, encoding: "utf8" });
    expect(ran.stdout + ran.stderr).toMatch(/^machine +\d+ passed\n$/);
  });
}
