import { useEffect, useRef, useState } from "preact/hooks";
import { GameList } from "./panes/game_list.tsx";
import { Header } from "./panes/header.tsx";
import type { View } from "./panes/view_tabs.tsx";
import { draftIn, holdsDraft, type LinkError } from "./storage/link.ts";
import { type Drafts, useDrafts } from "./storage/use_drafts.ts";
import { Workbench } from "./workbench.tsx";

interface Notice {
  message: string;
  link?: string | undefined;
}

/** Opens the game in the page's address, now and whenever that changes. */
function useLinks(drafts: Drafts, notify: (message: string) => void): void {
  const latest = useRef({ drafts, notify });
  latest.current = { drafts, notify };

  useEffect(() => {
    const follow = () => {
      const fragment = location.hash;
      if (!holdsDraft(fragment)) return;
      // A reload must show the visitor's edits, and not the link's game again.
      history.replaceState(null, "", location.href.replace(/#.*/, ""));
      draftIn(fragment).then(
        (draft) => latest.current.drafts.receive(draft),
        (error: LinkError) => latest.current.notify(error.message),
      );
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
}

export function App() {
  const drafts = useDrafts();
  const [view, setView] = useState<View>("Explain");
  const [notice, setNotice] = useState<Notice | null>(null);
  const notify = (message: string, link?: string) => setNotice({ message, link });
  useLinks(drafts, notify);

  return (
    <>
      <Header draft={drafts.current} notify={notify} />
      <GameList drafts={drafts} />
      <Workbench key={drafts.id} drafts={drafts} view={view} setView={setView} notify={notify} />
      <aside class="notices" aria-label="Notices" aria-live="polite">
        {!drafts.isSaved && (
          <p class="notice">
            This browser’s storage is full or forbidden, so your last change will not survive a reload.
          </p>
        )}
        {notice && (
          <div class="notice">
            <p>{notice.message}</p>
            {notice.link && (
              <input readOnly aria-label="Link" value={notice.link} onFocus={(event) => event.currentTarget.select()} />
            )}
            <button type="button" onClick={() => setNotice(null)}>
              Close
            </button>
          </div>
        )}
      </aside>
    </>
  );
}
