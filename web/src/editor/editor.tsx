import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, Place } from "../engine/api.ts";
import { theme } from "./theme.ts";

/** The library counts code points, and the editor UTF-16 units. */
function offsetOf(text: Text, place: Place): number {
  if (place.line > text.lines) return text.length;
  const line = text.line(Math.max(place.line, 1));
  return line.from + [...line.text].slice(0, Math.max(place.column - 1, 0)).join("").length;
}

function markOf(text: Text, error: Diagnostic): Mark[] {
  if (!error.location?.line) return [];
  const from = offsetOf(text, error.location);
  // Where only a point is known, the word there is marked.
  const word = /^[^\s,\]]*/.exec(text.sliceString(from, from + 40))?.[0] ?? "";
  const to = error.end?.line ? Math.max(offsetOf(text, error.end), from) : from + word.length;
  return [{ from, to, severity: "error", message: error.hint ? `${error.cause}\n${error.hint}` : error.cause }];
}

interface EditorProps {
  label: string;
  text: string;
  /** These are read once. */
  extensions: Extension;
  error?: Diagnostic | undefined;
  /** The editor scrolls to its end when this number rises. */
  revealsEnd?: number;
  onChange?(text: string): void;
}

export function Editor({ label, text, extensions, error, revealsEnd, onChange }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ text, onChange });
  latest.current.onChange = onChange;

  // biome-ignore lint/correctness/useExhaustiveDependencies: the editor is made once, and then kept up to date
  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of((update) => {
      if (!update.docChanged || update.transactions.some((change) => change.isUserEvent("outside"))) return;
      latest.current.text = update.state.doc.toString();
      latest.current.onChange?.(latest.current.text);
    });
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    const made = new EditorView({
      parent: parent.current as HTMLElement,
      doc: text,
      extensions: [extensions, theme, attributes, listener],
    });
    view.current = made;
    return () => made.destroy();
  }, []);

  // A change from outside is an edit like any other, so that it can be undone.
  useLayoutEffect(() => {
    if (text === latest.current.text) return;
    latest.current.text = text;
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: text },
      userEvent: "outside",
    });
  }, [text]);

  useEffect(() => {
    const editor = view.current as EditorView;
    const errors = error ? [error, ...error.others] : [];
    editor.dispatch(
      setDiagnostics(
        editor.state,
        errors.flatMap((one) => markOf(editor.state.doc, one)),
      ),
    );
  }, [error]);

  useEffect(() => {
    if (revealsEnd) view.current?.dispatch({ effects: EditorView.scrollIntoView(view.current.state.doc.length) });
  }, [revealsEnd]);

  return <div class="editor" ref={parent} />;
}
