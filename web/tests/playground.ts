// The page as the tests drive it. Every test fails on an uncaught error, or on a request to another site.
import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const TAKE_ONE_TO_THREE = `def start():
    return read(0, 1000)

def move(stones):
    take = choose([1, 2, 3])
    require(take <= stones)
    return stones - take
`;

export class Playground {
  constructor(readonly page: Page) {}

  get answer() {
    return this.page.getByRole("region", { name: "Answer" });
  }

  get panel() {
    return this.page.getByRole("tabpanel");
  }

  get games() {
    return this.page.getByRole("navigation");
  }

  get heaps() {
    return this.panel.locator(".size");
  }

  editor(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  button(name: string | RegExp) {
    return this.panel.getByRole("button", { name, exact: true });
  }

  async choose(game: string) {
    await this.games.getByRole("button", { name: new RegExp(`^${game}( edited)?$`) }).click();
  }

  async show(view: string) {
    await this.page.getByRole("tab", { name: view }).click();
  }

  async write(editor: string, text: string) {
    await this.editor(editor).click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Makes a game of the visitor's own. */
  async create(rules: string, input: string) {
    await this.choose("\\+? ?New game");
    await this.write("Rules", rules);
    await this.write("Input", input);
  }

  async drop(pane: string, name: string, bytes: Buffer) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        return transfer;
      },
      [name, bytes.toString("base64")],
    );
    await this.editor(pane).dispatchEvent("drop", { dataTransfer });
  }

  async saved(button: string | RegExp) {
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: button }).click();
    return readFileSync(await (await download).path(), "utf8");
  }

  async share() {
    await this.page.getByRole("button", { name: "Share" }).click();
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(baseURL) && !/^(blob|data|file):/.test(url)) faults.push(`a request to ${url}`);
    });

    await page.goto(".");
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});
