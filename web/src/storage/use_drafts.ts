import { useEffect, useReducer, useState } from "preact/hooks";
import { catalogue } from "../catalogue.ts";
import { type Draft, isSameWork } from "./draft.ts";
import { idOfKey, loadDraft, loadDrafts, loadSetting, saveDraft, saveSetting } from "./shelf.ts";

const FIRST_GAME = "chocolate";

/** The id of a game of the catalogue is its name, and it has a draft only while it differs from the original. */
export interface Drafts {
  id: string;
  current: Draft;
  saved: ReadonlyMap<string, Draft>;
  /** This is false if the browser refused the last change. */
  isSaved: boolean;
  open(id: string): void;
  edit(change: Partial<Draft>): void;
  /** Opens a draft as a new game of the visitor's. */
  add(draft: Draft): void;
  /** Does the same for one from a link, unless they have that very work already. */
  receive(draft: Draft): void;
  /** Deletes the visitor's own game, or brings back the original of the catalogue's. */
  discard(): void;
}

export function useDrafts(): Drafts {
  const [saved] = useState(loadDrafts);
  const [, redraw] = useReducer((count: number, _change: null) => count + 1, 0);
  const [wanted, setWanted] = useState(() => loadSetting("current") ?? FIRST_GAME);
  const [isSaved, setIsSaved] = useState(true);

  const find = (name: string) => saved.get(name) ?? catalogue.get(name);
  const id = find(wanted) ? wanted : FIRST_GAME;

  const remember = (name: string, draft: Draft | null) => {
    if (draft) {
      saved.set(name, draft);
    } else {
      saved.delete(name);
    }
    redraw(null);
  };
  const store = (name: string, draft: Draft | null) => {
    remember(name, draft);
    setIsSaved(saveDraft(name, draft));
  };
  const open = (name: string) => {
    setWanted(name);
    saveSetting("current", name);
  };
  const add = (draft: Draft) => {
    const names = new Set([...catalogue.keys(), ...Array.from(saved.values(), (other) => other.name)]);
    let name = draft.name;
    for (let number = 2; names.has(name); ++number) name = `${draft.name} ${number}`;

    // The time keeps the ids in the order in which the games were made.
    const newId = `own-${Date.now()}-${Math.random().toString(36).slice(2)}`;
    store(newId, { ...draft, name });
    open(newId);
  };

  // An edit in another tab shows here too, so that typing here does not undo it.
  useEffect(() => {
    const follow = ({ key }: StorageEvent) => {
      const changed = idOfKey(key);
      if (changed !== null) remember(changed, loadDraft(changed));
    };
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  });

  return {
    id,
    current: find(id) as Draft,
    saved,
    isSaved,
    open,
    edit(change) {
      const draft = { ...(find(id) as Draft), ...change };
      const original = catalogue.get(id);
      store(id, original && isSameWork(original, draft) ? null : draft);
    },
    add,
    receive(draft) {
      const same = [...catalogue.keys(), ...saved.keys()].find((name) => isSameWork(find(name) as Draft, draft));
      if (same === undefined) return add(draft);
      open(same);
    },
    discard: () => store(id, null),
  };
}
