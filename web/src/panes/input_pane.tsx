import { lineNumbers, placeholder } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import { Editor } from "../editor/editor.tsx";
import type { Cases, Diagnostic } from "../engine/api.ts";
import type { Drafts } from "../storage/use_drafts.ts";
import { textOf, useFileDrop } from "./file_drop.ts";
import { OpenButton } from "./open_button.tsx";

/** A larger file would fill the browser's storage, so it is read where it lies. */
const LARGEST_EDITED_FILE = 2 ** 18;
/** The worker holds a few copies of a file, within its 1 GiB. */
const LARGEST_FILE = 2 ** 28;

const plainText = [minimalSetup, lineNumbers(), placeholder("Type, paste or drop an input")];

interface InputPaneProps {
  drafts: Drafts;
  /** This is what the rules' docstring says of the input. */
  format: string;
  file: File | null;
  error: Diagnostic | undefined;
  setFile(file: File | null): void;
  notify(message: string): void;
}

export function InputPane({ drafts, format, file, error, setFile, notify }: InputPaneProps) {
  const take = (chosen: File) => {
    if (chosen.size > LARGEST_FILE) return notify(`${chosen.name} is too large: the page reads up to 256 MiB.`);
    if (chosen.size > LARGEST_EDITED_FILE) return setFile(chosen);
    setFile(null);
    textOf(chosen).then(
      (input) => drafts.edit({ input }),
      () => notify(`${chosen.name} could not be read.`),
    );
  };

  return (
    <section class="card input" aria-label="Input pane" {...useFileDrop(take)}>
      <div class="card-head">
        <h2>Input</h2>
        <div class="buttons">
          <select
            aria-label="Count of cases"
            value={drafts.current.cases}
            onChange={(event) => drafts.edit({ cases: event.currentTarget.value as Cases })}
          >
            <option value="usual">As the rules say</option>
            <option value="counted">Count of cases first</option>
            <option value="single">One case</option>
          </select>
          <OpenButton what="an input file" take={take} />
        </div>
      </div>
      {file && (
        <div class="attached">
          <p>
            <strong>{file.name}</strong>, {(file.size / 2 ** 20).toFixed(1)} MiB, is the input. It is too large to edit
            or to keep here.
          </p>
          <button type="button" onClick={() => setFile(null)}>
            Back to the typed input
          </button>
        </div>
      )}
      <div class="typed" hidden={file !== null}>
        <Editor
          label="Input"
          text={drafts.current.input}
          extensions={plainText}
          error={file ? undefined : error}
          onChange={(input) => drafts.edit({ input })}
        />
      </div>
      {format && <p class="format muted">{format}</p>}
    </section>
  );
}
