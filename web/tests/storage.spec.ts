import { deflateRawSync } from "node:zlib";
import { expect, Playground, TAKE_ONE_TO_THREE, test } from "./playground.ts";

const linkTo = (draft) => `#v1.${deflateRawSync(JSON.stringify(draft)).toString("base64url")}`;

test("edits survive a reload and a change of game, until they are reset", async ({ app }) => {
  await app.write("Input", "1\n7");
  await app.create(TAKE_ONE_TO_THREE, "12");
  await app.page.reload();
  await expect(app.heaps).toHaveText(["12"]);

  await app.choose("chocolate");
  await expect(app.heaps).toHaveText(["7"]);
  app.page.once("dialog", (dialog) => dialog.accept());
  await app.page.getByRole("button", { name: "Reset" }).click();
  await expect(app.heaps).toHaveText(["5", "8", "2"]);
});

test("a link carries the rules and the input, and destroys no work", async ({ app }) => {
  await app.write("Input", "1\n7");
  const link = await app.share();
  expect(await app.clipboard()).toBe(link);

  await app.write("Input", "1\n9");
  await app.page.goto(link);
  await expect(app.heaps).toHaveText(["7"]);

  // Neither a reload nor the same link again takes the edits to its game away.
  await app.write("Input", "1\n11");
  await app.page.reload();
  await expect(app.heaps).toHaveText(["11"]);
  await app.page.goto(link);
  await expect(app.heaps).toHaveText(["7"]);
  for (const [game, heap] of [
    ["chocolate", "9"],
    ["chocolate 2", "11"],
  ]) {
    await app.choose(game);
    await expect(app.heaps).toHaveText([heap]);
  }
});

// These two are what visitors have stored, so they must never be changed.
test("a link of version 1 opens", async ({ app }) => {
  await app.page.goto(
    "#v1.Rc0xCsMwDEbhq5h_ssFDKHSoz-JF2GobaOQgyV1K716Spev7hveB0MYo2GlVQ4bOFxsKOt-DOanHVIKyT5WgTD0uOdxSlcO38eYof2_PMYyjkjyOnqogY5V9OgouVZYq17M1snPSxhTnju8P",
  );
  await expect(app.answer.getByRole("button", { name: /Case/ })).toHaveText([/Bob/, /Alice/]);
});

test("a draft of version 1 opens, and one of a later version is left alone", async ({ app }) => {
  const stored = {
    "whowins/1/current": "own-1-a",
    "whowins/1/draft/own-1-a":
      '{"name":"pairs","rules":"def start(): return read(0, 9)\\ndef move(n): return choose(range(n))\\n","input":"2\\n0\\n5\\n","cases":"counted"}',
    "whowins/1/draft/own-2-b": "damaged",
    "whowins/2/draft/own-1-a": "from the future",
  };
  await app.page.evaluate((items) => Object.assign(localStorage, items), stored);
  await app.page.reload();
  await expect(app.answer.getByRole("button", { name: /Case/ })).toHaveText([/Bob/, /Alice/]);
  expect(await app.page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("a link that cannot be opened says why", async ({ app }) => {
  const draft = { name: "x", rules: TAKE_ONE_TO_THREE, input: "4", cases: "usual" };
  for (const [fragment, message] of [
    [linkTo(draft).slice(0, -9), "damaged"],
    [linkTo(draft).replace("v1", "v2"), "newer playground"],
    [linkTo({ ...draft, rules: 5 }), "damaged"],
    [linkTo({ ...draft, input: " ".repeat(20e6) }), "too large"],
  ]) {
    await app.page.goto(fragment);
    await expect(app.page.getByRole("complementary")).toContainText(message);
    await app.page.getByRole("button", { name: "Close" }).click();
  }
  await expect(app.heaps).toHaveText(["5", "8", "2"]);
});

test("text from a link stays text", async ({ app }) => {
  const tag = "<i id=x>";
  const rules = `"""${tag}\n\nInput: ${tag}"""\nWORDS = "${tag}", "b"\ndef start(): return ["${tag}"] * read(1, 2)
def move(row):\n    word = choose(row)\n    return row[1:]\n`;
  await app.page.goto(linkTo({ name: tag, rules, input: "1", cases: "usual" }));
  await expect(app.answer).toContainText(tag);
  for (const view of ["Explain", "Play"]) {
    await app.show(view);
    await expect(app.panel).toContainText(`word='${tag}'`);
  }
  await expect(app.page.locator("#x")).toHaveCount(0);
});

test("two tabs follow each other's edits", async ({ app, context }) => {
  const other = new Playground(await context.newPage());
  await other.page.goto(".");
  await other.write("Input", "1\n7");
  await expect(app.editor("Input")).toHaveText("17");
});

test("full storage is reported, and the page still works", async ({ app }) => {
  await app.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await app.write("Input", "1\n7");
  await expect(app.page.getByRole("complementary")).toContainText("will not survive a reload");
  await expect(app.heaps).toHaveText(["7"]);
});
