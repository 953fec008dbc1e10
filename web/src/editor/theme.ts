// The editors take their colours from the page's variables, so they follow it into the dark.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.variableName), color: "var(--code-call)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--code-call)", fontWeight: "700" },
]);

const frame = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--text)" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-gutters": {
    background: "var(--sunken)",
    color: "var(--muted)",
    borderRight: "1px solid var(--edge)",
    paddingLeft: "0.3rem",
  },
  // The rest of a wrapped line hangs, so that it does not look like a statement of its own.
  ".cm-lineWrapping .cm-line": { paddingLeft: "calc(0.4rem + 6ch)", textIndent: "-6ch" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "var(--hover)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip, .cm-panels": { background: "var(--card)", color: "var(--text)", border: "1px solid var(--edge)" },
  ".cm-tooltip": { borderRadius: "6px", boxShadow: "var(--shadow)", maxWidth: "min(28rem, 90vw)" },
  ".cm-completionInfo, .cm-diagnostic": { fontFamily: "var(--sans)" },
  ".cm-lintRange-error": { backgroundColor: "var(--error-soft)" },
});

export const theme: Extension = [frame, syntaxHighlighting(colours)];
