// The command as npm installs it, beside the native one.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { TAKE_ONE_TO_THREE } from "./playground.ts";

const project = fileURLToPath(new URL("../..", import.meta.url));
const PACKAGED = join(project, "build/npm-installed/node_modules/.bin");
const NATIVE = join(project, "build/dev");

/** Runs a line of shell in a folder of the test's own, with the first `whowins` of this folder. */
function run(line, files = {}, commands = PACKAGED) {
  const cwd = test.info().outputPath(commands === NATIVE ? "native" : "packaged");
  mkdirSync(cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);

  const env = { ...process.env, PATH: `${commands}:${process.env.PATH}`, EXAMPLES: join(project, "examples") };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", line], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  return { status, stdout, stderr };
}

const answering = (body) => ({
  "g.game": `def start(): return read(0, 9)\ndef move(n): lose()\ndef answer(value, n):\n    return ${body}\n`,
});

function isRunning(id) {
  return existsSync(`/proc/${id}`) && !/\) Z /.test(readFileSync(`/proc/${id}/stat`, "utf8"));
}

for (const line of [
  "whowins --help",
  "whowins solve choclate",
  "whowins solve nim missing.txt",
  "whowins solve nim .",
  "whowins solve nim --timeout 0x1p0",
  "whowins solve nim <(cat $EXAMPLES/nim.txt) --timeout 60",
  "(echo skip; cat $EXAMPLES/nim.txt) > in; (read -r; whowins solve nim) < in",
  "echo 1 3 > 'é ü.txt'; whowins solve nim 'é ü.txt'",
  "(echo -n 'arr = ['; seq -s, 400000; echo '], A = 2, B = 3') | whowins solve multiples",
  "whowins explain cram $EXAMPLES/cram.txt",
  "whowins explain buckets $EXAMPLES/buckets.txt --by search --json --threads 2",
  "printf 'why\\nbest\\nundo\\n2 1\\n' | whowins play nim $EXAMPLES/nim.txt",
  "whowins table wythoff --range a=0..20 --range b=0..20 --format svg",
  "whowins grundy 0.16",
  "whowins grundy 0.77 --to 9000000000000000000 --values | head -100; exit $PIPESTATUS",
  "whowins grundy 0.77 --to 9000000000000000000 --format svg",
  "whowins export dots-and-boxes --by search",
  "whowins gen g.game --count 12 --out tests --timeout 60 2>&1 > /dev/null && cd tests && tail -n 20 *",
  "whowins discover g.game --timeout 60 2> /dev/null",
  // Each of these numbers is a small one in 32 bits.
  "(echo 99; yes '1 1' | head -50; echo 4294967297 1; yes '1 1' | head -48) | whowins solve buckets",
  "echo 2 4294967300 12 | whowins solve kayles",
  "printf '4294967297\\ni=4294967296\\n' | whowins play buckets $EXAMPLES/buckets.txt",
]) {
  test(`as the native command: ${line}`, () => {
    const files = { "g.game": TAKE_ONE_TO_THREE };
    const native = run(line, files, NATIVE);
    expect(native.stdout + native.stderr).not.toBe("");
    expect(run(line, files)).toEqual(native);
  });
}

for (const body of [
  "len([0] * (n * 10**10))",
  "len([0, 1] * (2**31 + n))",
  "len(list(range(2**32 + n)))",
  "len([0] * (2**29 + n))",
  "len('ab' * (2**32 + n))",
]) {
  test(`a length past the address space is a limit: ${body}`, () => {
    const ran = run("echo 3 | whowins solve g.game --max-memory 8G", answering(body));
    expect(ran).toEqual({ status: 3, stdout: "", stderr: expect.stringContaining("the memory limit of 1.9 GiB") });
  });
}

test("a word may be long where its bound is past 32 bits", () => {
  const rules = 'def start(): return read_word("ab", 1, 2**32 + 1)\ndef move(word): lose()\n';
  expect(run("whowins solve g.game in", { "g.game": rules, in: "ab".repeat(3000) }).stdout).toBe("Bob\n");
});

test("the time limit holds while standard input is silent", () => {
  const ran = run("mkfifo in; exec 3<> in; whowins solve nim --timeout 0.2 < in");
  expect(ran).toMatchObject({ status: 3, stderr: expect.stringContaining("time limit") });
});

test("a terminal gets colour, and a pipe none", () => {
  const line = "whowins explain nim $EXAMPLES/nim.txt";
  expect(run(`TERM=xterm NO_COLOR= script -qec "${line}" /dev/null`).stdout).toContain("\x1B[1;34mAlice wins");
  expect(run(`TERM=xterm NO_COLOR= ${line}`).stdout).toContain("\nAlice wins.");
});

test.describe("check --program", () => {
  const check = (program, flags = "") =>
    run(`whowins check g.game --program "sh solution.sh" --timeout 2 ${flags}`, {
      "g.game": TAKE_ONE_TO_THREE.replace("1000", "20"),
      "solution.sh": program,
    });

  test("passes a right program, which may open /dev/stdin and has a large stack", () => {
    const ran = check(
      "[ $(ulimit -s) != 8192 ] && if [ $(($(cat /dev/stdin) % 4)) = 0 ]; then echo Bob; else echo Alice; fi",
    );
    expect(ran).toMatchObject({ status: 0, stdout: expect.stringContaining("No mistake found.") });
  });

  for (const [program, kind, detail] of [
    ["printf 'Bob\\0'", "wrong_answer", ""],
    ["echo oops >&2; exit 9", "crash", "exit status 9"],
    ["kill -SEGV $$", "crash", "signal 11 (SIGSEGV)"],
    ["yes", "too_much_output", "32 MiB"],
  ]) {
    test(`reports ${program}`, () => {
      expect(JSON.parse(check(program, "--json").stdout).counterexample).toMatchObject({ kind, detail });
    });
  }

  test("stops a program at its time limit, with all that it has started", async () => {
    const ran = check("sleep 60 & echo $! > child; wait", "--program-timeout 0.3");
    expect(ran).toMatchObject({ status: 1, stdout: expect.stringContaining("still running after 0.3 s") });
    await expect.poll(() => isRunning(Number(run("cat child").stdout))).toBe(false);
  });

  test("names a program that cannot be run", () => {
    expect(run("whowins check nim --program nowhere")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot run 'nowhere'"),
    });
  });

  test("ends its program when it is interrupted", async () => {
    const note = test.info().outputPath("child");
    const program = `sh -c 'echo $$ > ${note}.new; mv ${note}.new ${note}; exec sleep 60'`;
    const command = spawn(join(PACKAGED, "whowins"), ["check", "nim", "--program", program, "--program-timeout", "60"]);
    await expect.poll(() => existsSync(note)).toBe(true);

    command.kill("SIGINT");
    expect(await once(command, "exit")).toEqual([null, "SIGINT"]);
    await expect.poll(() => isRunning(Number(readFileSync(note, "utf8")))).toBe(false);
  });
});
