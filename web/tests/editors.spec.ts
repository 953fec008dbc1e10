import { readFileSync } from "node:fs";
import { BUILT_INS, DEFINITIONS, PYTHON_NAMES } from "../src/editor/builtins.ts";
import { expect, TAKE_ONE_TO_THREE, test } from "./playground.ts";

const marks = (app, editor) => app.editor(editor).locator(".cm-lintRange-error");

test("errors in the rules are marked as they are typed, also after wide characters", async ({ app }) => {
  await app.create(TAKE_ONE_TO_THREE.replace("require(take <= stones)", 'require("🎲é" and tke <= stons)'), "4");
  await expect(marks(app, "Rules")).toHaveText(["tke", "stons"]);
  await expect(app.answer).toContainText("Rules, line 6, column 22: unknown name 'tke'");

  await app.write("Rules", TAKE_ONE_TO_THREE);
  await expect(app.answer).toContainText("Bob wins");
  await expect(marks(app, "Rules")).toHaveCount(0);
});

test("a fault while the rules run is marked too", async ({ app }) => {
  await app.create(TAKE_ONE_TO_THREE.replace("stones - take", "stones // (take - 1)"), "4");
  await expect(marks(app, "Rules")).toContainText(["//"]);
  await expect(app.answer).toContainText("division by zero");
});

test("built-ins are completed and explained", async ({ app }) => {
  // The editor drops a hover if its layout is still settling, where a hand would simply move again.
  await expect(async () => {
    await app.answer.hover();
    await app.editor("Rules").getByText("require").hover();
    await expect(app.page.locator(".help-tip")).toContainText("Rejects the move", { timeout: 2000 });
  }).toPass();

  await app.editor("Rules").press("ControlOrMeta+End");
  await app.page.keyboard.type("read_p");
  await expect(app.page.locator(".cm-completionInfo")).toContainText("the numbers 1 to n");
  await app.page.getByRole("option", { name: "read_permutation" }).click();
  await expect(app.editor("Rules")).toContainText(/read_permutation$/);
});

test("the editor's names are those of the manual and of the compiler", async ({ app }) => {
  const manual = readFileSync(new URL("../../docs/rule-files.md", import.meta.url), "utf8");
  const rows = manual.slice(manual.indexOf("## Definitions"), manual.indexOf("## The language")).match(/^\| `.*?\|/gm);
  const documented = new Set(rows.flatMap((row) => [...row.matchAll(/`(\w+)/g)].map((match) => match[1])));
  const known = [...BUILT_INS, ...DEFINITIONS].map((entry) => entry.name);
  expect(new Set(known)).toEqual(new Set([...documented, "ALICE", "BOB", "DRAW"]));

  // Unknown names are reported in order, even in a function that is never called.
  const uses = [...PYTHON_NAMES, "last_of_all"].map((name) => `    ${name}\n`).join("");
  await app.create(`${TAKE_ONE_TO_THREE}def unused():\n${uses}`, "4");
  await expect(app.answer.getByRole("alert").locator("p").first()).toContainText("unknown name 'last_of_all'");
});

test("a pasted example is read, and an error in the input is marked in place", async ({ app }) => {
  await app.write("Input", "piles = [1, 7, 7]");
  await expect(app.answer).toContainText("Alice wins");

  await app.write("Input", "3\n5 8.5 2");
  await expect(marks(app, "Input")).toHaveText("8.5");
  await expect(app.answer).toContainText("Input, line 2, column 3");
});

test("the button under an error applies its remedy", async ({ app }) => {
  await app.write("Input", "2\n3\n5 8 2\n1\n7\n");
  await app.answer.getByRole("button", { name: "Read a count of cases first" }).click();
  await app.answer.getByRole("button", { name: /Case 2/ }).click();
  await expect(app.heaps).toHaveText(["7"]);

  await app.answer.getByRole("button", { name: /Copy/ }).click();
  expect(await app.clipboard()).toBe("Bob\nAlice\n");
});

test("a dropped file is read as Windows saves it, and can be undone", async ({ app }) => {
  await app.drop("Input", "in.txt", Buffer.from("\uFEFF2\r\n4 3\r\n", "utf16le"));
  await expect(app.heaps).toHaveText(["4", "3"]);

  await app.editor("Input").click();
  await app.page.keyboard.press("ControlOrMeta+z");
  await expect(app.heaps).toHaveText(["5", "8", "2"]);
});

test("a file at the judge's limits is answered and explained where it lies", async ({ app }) => {
  await app.drop("Input", "large.txt", Buffer.from(`100000\n${"1000000000 ".repeat(99_999)}999999999\n`));
  await expect(app.answer).toContainText("Alice wins");
  await expect(app.panel).toContainText("The smallest stack has 999999999");

  await app.page.getByRole("button", { name: "Back to the typed input" }).click();
  await expect(app.answer).toContainText("Bob wins");
});

test("a dropped rule file becomes a game of its own, and can be saved again", async ({ app }) => {
  await app.drop("Rules", "stones.game", Buffer.from(`\uFEFF${TAKE_ONE_TO_THREE.replaceAll("\n", "\r\n")}`));
  await expect(app.page.getByRole("textbox", { name: "Name of the game" })).toHaveValue("stones");
  await app.write("Input", "8");
  await expect(app.answer).toContainText("Bob wins");
  expect(await app.saved("Save stones.game")).toContain("take = choose([1, 2, 3])");
});

test("an empty input is no error, and is answered where the rules read nothing", async ({ app }) => {
  await app.write("Input", " ");
  await expect(app.panel).toContainText("Type an input");
  await expect(app.answer.getByRole("alert")).toHaveCount(0);

  await app.write("Rules", TAKE_ONE_TO_THREE.replace("read(0, 1000)", "8"));
  await expect(app.heaps).toHaveText(["8"]);
});

test("numbers past 53 bits stay exact", async ({ app }) => {
  await app.write("Input", "1\n9007199254740993");
  await expect(app.heaps).toHaveText(["9007199254740993"]);
  await app.button("One move on").click();
  await expect(app.heaps).toHaveText(["9007199254740992"]);
});
