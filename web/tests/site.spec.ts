import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./playground.ts";

const inProject = (path) => new URL(`../../${path}`, import.meta.url);

test("it opens on chocolate, with an example and its answer", async ({ app }) => {
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("chocolate");
  await expect(app.editor("Input")).toContainText("5 8 2");
  await expect(app.answer).toContainText("Bob wins");
  await expect(app.panel).toContainText("Every move is forced");
  await expect(app.heaps).toHaveText(["5", "8", "2"]);
});

test("one click loads and explains each game, the core ones first", async ({ app }) => {
  await expect(app.games.getByRole("button")).toContainText(["chocolate", "buckets", "multiples", "New game", "chomp"]);
  for (const file of readdirSync(inProject("games"))) {
    const name = file.replace(".game", "");
    await app.choose(name);
    await expect(app.page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(
      app.panel.getByRole("group", { name: "Moves", exact: true }).getByRole("button").first(),
    ).toBeVisible();
  }
});

test("the blank game has comments and an answer", async ({ app }) => {
  await app.choose("\\+? ?New game");
  await expect(app.editor("Rules")).toContainText("# Read one case");
  await expect(app.answer).toContainText("Alice wins");
});

test("the one file works from disk", async ({ app }) => {
  await app.page.goto(inProject("build/web/whowins.html").href);
  await app.choose("nim");
  await expect(app.panel).toContainText("their xor is 2");
});

test("the first load is under 1.5 MB gzipped", () => {
  const files = ["index.html", ...readdirSync(inProject("build/web/assets")).map((name) => `assets/${name}`)];
  const sizes = files.map((name) => gzipSync(readFileSync(inProject(`build/web/${name}`))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
});
