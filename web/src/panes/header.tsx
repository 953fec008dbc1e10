import { useEffect, useState } from "preact/hooks";
import { copy } from "../parts/text_buttons.tsx";
import type { Draft } from "../storage/draft.ts";
import { fragmentOf, LinkError } from "../storage/link.ts";
import { loadSetting, saveSetting } from "../storage/shelf.ts";
import icon from "../style/icon.svg";

function ThemeButton() {
  // Until the visitor chooses, the system does.
  const [theme, setTheme] = useState(() => loadSetting("theme"));
  useEffect(() => {
    document.documentElement.dataset.theme = theme ?? "";
  }, [theme]);

  const toggle = () => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setTheme(isDark ? "light" : "dark");
    saveSetting("theme", isDark ? "light" : "dark");
  };
  return (
    <button
      type="button"
      aria-label="Switch between light and dark"
      title="Switch between light and dark"
      onClick={toggle}
    >
      <span class="half-moon" />
    </button>
  );
}

export function Header({ draft, notify }: { draft: Draft; notify(message: string, link?: string): void }) {
  const share = async () => {
    try {
      const link = location.href.replace(/#.*/, "") + (await fragmentOf(draft));
      notify(
        `${(await copy(link)) ? "The link is copied." : "Copy this link."} It holds the rules and the typed input.`,
        link,
      );
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      notify(error.message);
    }
  };

  return (
    <header class="top">
      <img src={icon} alt="" width="26" height="26" />
      <span class="wordmark">whowins</span>
      <span class="muted tagline">Write the rules of a game. See who wins, and why.</span>
      <div class="buttons">
        <ThemeButton />
        <button type="button" class="primary" onClick={share}>
          Share
        </button>
      </div>
    </header>
  );
}
