import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centreOf(element: Element): [x: number, y: number] {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Finds the nearest button in a direction, and prefers one that lies straight ahead. */
function neighbour(from: Element, buttons: HTMLElement[], [dx, dy]: [number, number]): HTMLElement | undefined {
  const COST_OF_A_SIDESTEP = 10;
  const [x, y] = centreOf(from);
  let best: HTMLElement | undefined;
  let leastCost = Infinity;
  for (const button of buttons) {
    const [toX, toY] = centreOf(button);
    const ahead = (toX - x) * dx + (toY - y) * dy;
    const cost = ahead + COST_OF_A_SIDESTEP * Math.abs((toX - x) * dy + (toY - y) * dx);
    if (ahead > 1 && cost < leastCost) [best, leastCost] = [button, cost];
  }
  return best;
}

interface RovingProps {
  class: string;
  label: string;
  role?: "group" | "tablist";
  children: ComponentChildren;
}

/** A group of buttons that is one stop for the Tab key, and in which the arrow keys move as the buttons lie. */
export function Roving({ class: name, label, role = "group", children }: RovingProps) {
  const group = useRef<HTMLDivElement>(null);
  const focused = useRef<HTMLElement>(null);
  const buttons = () => Array.from(group.current?.querySelectorAll("button") ?? []);

  const makeStop = (stop: HTMLElement | undefined) => {
    for (const button of buttons()) button.tabIndex = button === stop ? 0 : -1;
  };

  useLayoutEffect(() => {
    const all = buttons();
    const last = focused.current;
    const chosen = all.find((button) => button.matches('[aria-current="true"], [aria-selected="true"]'));
    const stop = (last === document.activeElement && all.find((button) => button === last)) || (chosen ?? all[0]);
    makeStop(stop);

    // A move takes its own button away, and the keyboard must not lose its place with it.
    // While there is no other, the group holds the focus.
    const isLost = last?.isConnected === false && document.activeElement === document.body;
    if (isLost || document.activeElement === group.current) (stop ?? group.current)?.focus({ preventScroll: true });
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    const all = buttons();
    const ends: Record<string, HTMLElement | undefined> = { Home: all[0], End: all.at(-1) };
    const next = direction ? neighbour(event.target as Element, all, direction) : ends[event.key];
    if (!next || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    next.focus();
  };

  const onFocusIn = (event: FocusEvent) => {
    focused.current = event.target as HTMLElement;
    if (event.target !== group.current) makeStop(focused.current);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useAriaPropsSupportedByRole: the role is a variable
    <div
      class={name}
      role={role}
      aria-label={label}
      tabIndex={-1}
      ref={group}
      onKeyDown={onKeyDown}
      onFocusIn={onFocusIn}
    >
      {children}
    </div>
  );
}
