import { catalogue } from "../catalogue.ts";
import { Editor } from "../editor/editor.tsx";
import { ruleLanguage } from "../editor/rule_language.ts";
import type { Diagnostic } from "../engine/api.ts";
import { SaveButton } from "../parts/text_buttons.tsx";
import { LONGEST_NAME } from "../storage/draft.ts";
import type { Drafts } from "../storage/use_drafts.ts";
import { textOf, useFileDrop } from "./file_drop.ts";
import { OpenButton } from "./open_button.tsx";

/** This is the library's limit. */
const LARGEST_RULE_FILE = 2 ** 20;

interface RulesPaneProps {
  drafts: Drafts;
  error: Diagnostic | undefined;
  revealsEnd: number;
  notify(message: string): void;
}

export function RulesPane({ drafts, error, revealsEnd, notify }: RulesPaneProps) {
  const { current } = drafts;
  const isOwn = !catalogue.has(drafts.id);

  // A file becomes a game of its own, so that it overwrites nothing.
  const take = (file: File) => {
    if (file.size > LARGEST_RULE_FILE) return notify(`${file.name} is too large: a rule file may have up to 1 MiB.`);
    const name = file.name.replace(/\.\w+$/, "").slice(0, LONGEST_NAME);
    textOf(file).then(
      (rules) => drafts.add({ name, rules, input: "", cases: "usual" }),
      () => notify(`${file.name} could not be read.`),
    );
  };

  const discard = () => {
    const question = isOwn ? `Delete “${current.name}” from this browser?` : `Drop your changes to ${current.name}?`;
    if (confirm(question)) drafts.discard();
  };

  return (
    <section class="card rules" aria-label="Rules pane" {...useFileDrop(take)}>
      <div class="card-head">
        <h2>Rules</h2>
        <span class="muted keys">Ctrl-Space completes · Esc, then Tab leaves</span>
        <div class="buttons">
          {drafts.saved.has(drafts.id) && (
            <button type="button" onClick={discard}>
              {isOwn ? "Delete" : "Reset"}
            </button>
          )}
          <OpenButton what="a rule file" take={take} />
          <SaveButton text={current.rules} name={`${current.name.replace(/[^\p{L}\p{N}_-]+/gu, "-") || "my"}.game`} />
        </div>
      </div>
      <Editor
        label="Rules"
        text={current.rules}
        extensions={ruleLanguage}
        error={error}
        revealsEnd={revealsEnd}
        onChange={(rules) => drafts.edit({ rules })}
      />
    </section>
  );
}
