import { expect, TAKE_ONE_TO_THREE, test } from "./playground.ts";

test("Explain steps through the line, and shows the refutation of a try", async ({ app }) => {
  await app.choose("nim");
  await app.write("Input", "2\n2 2");
  await expect(app.heaps).toHaveText(["2", "2"]);
  const moves = app.panel.getByRole("group", { name: "Moves", exact: true }).getByRole("button");
  await expect(moves).toHaveText([/take=1 or 1 equal.*Bob wins/, /take=2 or 1 equal.*Bob replies with part 2: take=2/]);

  await moves.nth(1).click();
  await expect(app.heaps).toHaveText(["0", "2"]);
  await expect(app.panel).toContainText("so Bob can make it 0");
  await app.button("One move on").click();
  await expect(app.panel).toContainText("The game is over");
  await app.button("To the start").click();
  await expect(app.heaps).toHaveText(["2", "2"]);
  await app.button("To the end").click();
  await expect(app.heaps).toHaveText(["0", "0"]);
});

test("Play takes clicks on heaps, with hint and undo, also after the end", async ({ app }) => {
  await app.choose("nim");
  await app.write("Input", "2\n1 3");
  await app.show("Play");
  await expect(app.heaps).toHaveText(["1", "3"]);
  await app.button("heap of 3, stone 1").click();
  await expect(app.panel).toContainText("You lose");
  await expect(app.panel).toContainText("That throws away the win");

  await app.button("Undo").click();
  await expect(app.heaps).toHaveText(["1", "3"]);
  await app.button("Hint").click();
  await expect(app.panel.locator(".lit")).toHaveCount(2);
  await expect(app.panel).toContainText("A best move is part 2: take=2");
  await app.button("heap of 3, stone 2").click();
  await expect(app.heaps).toHaveText(["0", "1"]);
  await app.button("heap of 1, stone 1").click();
  await expect(app.panel).toContainText("You win!");
});

test("a click on the position of an earlier input does not count", async ({ app }) => {
  await app.choose("nim");
  await app.show("Play");
  await app.button("heap of 3, stone 2").click();
  await expect(app.panel).toContainText("Bob played");
  await app.show("Explain");
  await app.write("Input", "3\n20 20 20");
  await expect(app.button("heap of 20, stone 1")).toHaveCount(3);

  await app.page.evaluate(() => {
    document.getElementById("tab-Play").click();
    queueMicrotask(() => document.querySelector("#panel-Play button.stone").click());
  });
  await expect(app.panel).toContainText("You are Alice");
  await expect(app.heaps).toHaveText(["20", "20", "20"]);
});

test("Play takes two clicks where one cell does not decide, and can switch sides", async ({ app }) => {
  await app.choose("cram");
  await app.show("Play");
  await app.button(". at row 1, column 1").click();
  await expect(app.panel.getByRole("group", { name: "Moves that fit" }).getByRole("button")).toHaveCount(4);
  await app.button(". at row 1, column 2").click();
  await expect(app.panel.locator(".filled")).toHaveCount(4);

  await app.button("Play as Bob").click();
  await expect(app.panel).toContainText("You are Bob. With best play you win. Alice played");
  await expect(app.panel.locator(".filled")).toHaveCount(2);
});

test("a move that ends the game at once can be clicked on the board", async ({ app }) => {
  await app.choose("treblecross");
  await app.show("Play");
  await app.button(". at place 3").click();
  await expect(app.panel).toContainText("Bob played");
  await app.button("Hint").click();
  const label = await app.panel.locator(".note .chip").innerText();
  await app.button(`. at place ${label.slice(2)}`).click();
  await expect(app.panel).toContainText("You win!");
});

test("Play takes a typed move where there are too many to list", async ({ app }) => {
  await app.choose("nim");
  await app.write("Input", "1\n2000");
  await app.show("Play");
  await app.editor("Type a move").fill("1 2001");
  await app.page.keyboard.press("Enter");
  await expect(app.panel).toContainText("'1 2001' is no move here");
  await expect(app.panel).toContainText("more moves than can be clicked");
  await app.page.keyboard.type("1 2e3\n");
  await expect(app.panel).toContainText("You win!");
});

test("a cell of the table shows its input, and opens in Explain without replacing the visitor's", async ({ app }) => {
  await app.choose("wythoff");
  await app.show("Table");
  const cell = app.panel.getByLabel("a=3 b=5: Bob wins");
  await cell.hover();
  await expect(app.panel.locator(".legend")).toContainText("a=3 b=5: Bob wins");

  await cell.click();
  await expect(app.heaps).toHaveText(["3", "5"]);
  await expect(app.editor("Input")).toHaveText("6 10");
  await app.button("Keep it as a new game").click();
  await expect(app.editor("Input")).toHaveText("3 5");
  await app.choose("wythoff");
  await expect(app.editor("Input")).toHaveText("6 10");
});

test("the table takes ranges, and a cell of a game with cases opens too", async ({ app }) => {
  await app.choose("buckets");
  await app.show("Table");
  await app.editor("n").fill("two");
  await app.button("Set ranges").click();
  await expect(app.panel.getByRole("alert")).toContainText("The range of 'n' cannot be read");

  await app.editor("n").fill("1");
  await app.editor("a").fill("40..42");
  await app.button("Set ranges").click();
  await expect(app.panel.locator(".strip button")).toHaveText(["40", "41", "42"]);
  await app.panel.locator(".strip button").first().click();
  await expect(app.heaps).toHaveText(["40"]);
});

test("a heap game gets its Grundy plot and period", async ({ app }) => {
  await app.choose("kayles");
  await app.show("Table");
  await expect(app.panel.getByRole("img", { name: /start 0, 1, 2, 3, 1, 4, 3/ })).toBeVisible();
  await expect(app.panel).toContainText("Period 12 from heap 71, proved.");
});

test("Check shows a counterexample, which opens in Explain", async ({ app }) => {
  await app.create(`${TAKE_ONE_TO_THREE}def claim(stones):\n    return BOB if stones in (0, 4, 8) else ALICE\n`, "5");
  await app.show("Check");
  await app.button("Check the claim").click();
  await expect(app.panel.locator("pre")).toHaveText(["12", "Bob", "Alice"]);
  await app.button("Open in Explain").click();
  await expect(app.heaps).toHaveText(["12"]);
});

test("Discover adds its claim to the rules, which then passes Check and is exported", async ({ app }) => {
  await app.create(TAKE_ONE_TO_THREE, "5");
  await app.show("Export");
  await expect(app.button("By search")).toHaveAttribute("aria-pressed", "true");

  await app.show("Check");
  await app.button("Check the claim").click();
  await expect(app.panel.getByRole("alert")).toContainText("has no claim");

  await app.show("Discover");
  await app.button("Look for a formula").click();
  await app.button("Add to the rules").click({ timeout: 60_000 });
  await expect(app.editor("Rules")).toContainText("stones % 4");

  await app.show("Check");
  await expect(app.panel.getByRole("alert")).toHaveCount(0);
  await app.button("Check the claim").click();
  await expect(app.panel).toContainText("No mistake found.");

  await app.show("Export");
  await expect(app.button("By claim")).toHaveAttribute("aria-pressed", "true");
  const byClaim = await app.saved("Save solution.cpp");
  expect(byClaim).toMatch(/stones.*4/);
  await app.button(/Copy/).click();
  expect(await app.clipboard()).toBe(byClaim);

  await app.button("By search").click();
  await expect.poll(() => app.saved("Save solution.cpp")).toContain("struct Game");
});

test("long work shows progress and can be stopped, and the page goes on", async ({ app }) => {
  await app.choose("cram");
  await app.write("Input", "9 9");
  await expect(app.answer).toContainText(/Solving… [\d,]+ positions/);
  await app.answer.getByRole("button", { name: "Stop" }).click();
  await expect(app.answer).toContainText("Stopped.");

  await app.write("Input", "2 3");
  await expect(app.answer).toContainText("Alice wins");
});

test("a limit reads as a plain message", async ({ app }) => {
  await app.create(TAKE_ONE_TO_THREE.replace("read(0, 1000)", "len([0] * read(0, 10**9))"), "200000000");
  await expect(app.answer.getByRole("alert")).toContainText("The memory limit of 1 GiB was reached");
  await expect(app.answer.getByRole("button", { name: "Allow more time" })).toHaveCount(0);

  await app.write(
    "Rules",
    TAKE_ONE_TO_THREE.replace("return read(0, 1000)", "while True:\n        pass\n    return 0"),
  );
  await expect(app.answer.getByRole("alert")).toContainText("The time limit of 10 s was reached");
  await app.answer.getByRole("button", { name: "Allow more time" }).click();
  await expect(app.answer).toContainText("Solving…");
});

test("rules at the limits of nesting fit a worker's stack", async ({ app }) => {
  const deep = `${"(1 + ".repeat(190)}0${")".repeat(190)}`.replace("+ 0", "+ n");
  await app.create(`${TAKE_ONE_TO_THREE}def answer(value, n):\n    return ${deep}\n`, "4");
  await expect(app.answer).toContainText("194");
});
