import type { ComponentChildren } from "preact";
import { Roving } from "../parts/roving.tsx";

export const VIEWS = ["Explain", "Play", "Table", "Check", "Discover", "Export"] as const;
export type View = (typeof VIEWS)[number];

interface ViewTabsProps {
  view: View;
  /** All panels stay in the page, so that a match or a long check survives a look at another. */
  panels: Record<View, ComponentChildren>;
  /** If there is one, it is shown in place of the panel. */
  obstacle: string;
  banner: ComponentChildren;
  setView(view: View): void;
}

export function ViewTabs({ view, panels, obstacle, banner, setView }: ViewTabsProps) {
  return (
    <section class="card views" aria-label="Views">
      <h2 class="unseen">Views</h2>
      <Roving class="tabs" role="tablist" label="Views">
        {VIEWS.map((name) => (
          <button
            type="button"
            role="tab"
            key={name}
            id={`tab-${name}`}
            aria-selected={name === view}
            aria-controls={`panel-${name}`}
            onClick={() => setView(name)}
          >
            {name}
          </button>
        ))}
      </Roving>
      {VIEWS.map((name) => (
        <div
          role="tabpanel"
          class="panel"
          key={name}
          id={`panel-${name}`}
          aria-labelledby={`tab-${name}`}
          hidden={name !== view}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a panel scrolls, and may have no control that takes the keys
          tabIndex={0}
        >
          {name === view && banner}
          {name === view && obstacle && <p class="obstacle muted">{obstacle}</p>}
          <div class="flow" hidden={obstacle !== ""}>
            {panels[name]}
          </div>
        </div>
      ))}
    </section>
  );
}
