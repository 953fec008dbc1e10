import AxeBuilder from "@axe-core/playwright";
import { expect, TAKE_ONE_TO_THREE, test } from "./playground.ts";

async function expectAccessible(app) {
  await expect(app.page.locator('[aria-busy="true"]')).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page: app.page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [name, colorScheme, viewport] of [
  ["wide and light", "light", { width: 1400, height: 900 }],
  ["narrow and dark", "dark", { width: 340, height: 700 }],
]) {
  test.describe(name, () => {
    test.use({ colorScheme, viewport });

    test("every view passes axe, and fits the width", async ({ app }) => {
      await app.choose("tic-tac-toe");
      await expect(app.panel).toContainText("Alice starts with");
      await expectAccessible(app);

      const rules = TAKE_ONE_TO_THREE.replace("1000", "20");
      await app.create(`${rules}def claim(stones):\n    return BOB\n`, "5");
      for (const [view, button, text] of [
        ["Play", "Hint", "A best move is"],
        ["Table", "Set ranges", "Apparent period"],
        ["Check", "Check the claim", "wrong answer"],
        ["Discover", "Look for a formula", "A formula survived"],
        ["Export", "By search", "#include"],
      ]) {
        await app.show(view);
        await app.button(button).click();
        await expect(app.panel).toContainText(text);
        await expectAccessible(app);
      }

      await app.write("Input", "x");
      await expect(app.answer.getByRole("alert")).toBeVisible();
      await app.share();
      await expectAccessible(app);
    });
  });
}

test("a game can be chosen and played by keyboard alone", async ({ app }) => {
  const { keyboard } = app.page;
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    for (let count = 0; count < 30; ++count) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      // In the rules the Tab key indents, unless Escape comes first.
      await keyboard.press("Escape");
      await keyboard.press("Tab");
    }
    throw new Error("the Tab key does not get there");
  };

  await tabTo(app.games.getByRole("button", { name: "chocolate" }));
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await keyboard.press(key);
  await expect(app.page.getByRole("heading", { level: 1 })).toHaveText("chomp");

  await tabTo(app.page.getByRole("tab", { name: "Explain" }));
  for (const key of ["ArrowRight", "Enter"]) await keyboard.press(key);
  await tabTo(app.button("# at row 0, column 1"));
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await keyboard.press(key);
  await expect(app.panel).toContainText("Bob played");
  await expect(app.panel).not.toContainText("throws away");
  await expect(app.panel.getByRole("group", { name: "Position" }).locator(":focus")).toHaveCount(1);
});

test("the choice of dark survives a reload", async ({ app }) => {
  await app.page.getByRole("button", { name: "Switch between light and dark" }).click();
  await app.page.reload();
  await expect(app.page.locator("body")).toHaveCSS("background-color", "rgb(18, 20, 25)");
});
