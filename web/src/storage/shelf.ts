// The drafts in the browser's storage. Each has a key of its own, so that two tabs do not overwrite each other's games,
// and the keys hold the version, so that no page can overwrite a format that it does not know.
import { type Draft, draftFrom } from "./draft.ts";

const PREFIX = "whowins/1/";
const DRAFT_PREFIX = `${PREFIX}draft/`;

/** Storage may be forbidden or full, and then throws. */
function orElse<Result>(fallback: Result, work: () => Result): Result {
  try {
    return work();
  } catch {
    return fallback;
  }
}

/** Gives the id of the draft under a key, or null if the key is another one. */
export function idOfKey(key: string | null): string | null {
  return key?.startsWith(DRAFT_PREFIX) ? key.slice(DRAFT_PREFIX.length) : null;
}

export function loadDraft(id: string): Draft | null {
  return orElse(null, () => draftFrom(JSON.parse(localStorage.getItem(DRAFT_PREFIX + id) ?? "null")));
}

export function loadDrafts(): Map<string, Draft> {
  const drafts = new Map<string, Draft>();
  for (const id of orElse([], () => Object.keys(localStorage).sort()).map(idOfKey)) {
    const draft = id === null ? null : loadDraft(id);
    if (id !== null && draft) drafts.set(id, draft);
  }
  return drafts;
}

/** Saves a draft, or removes it for null. Says whether that worked. */
export function saveDraft(id: string, draft: Draft | null): boolean {
  return orElse(false, () => {
    if (draft) {
      localStorage.setItem(DRAFT_PREFIX + id, JSON.stringify(draft));
    } else {
      localStorage.removeItem(DRAFT_PREFIX + id);
    }
    return true;
  });
}

type Setting = "current" | "theme";

export function loadSetting(name: Setting): string | null {
  return orElse(null, () => localStorage.getItem(PREFIX + name));
}

export function saveSetting(name: Setting, value: string): void {
  orElse(undefined, () => localStorage.setItem(PREFIX + name, value));
}
