import { cpp } from "@codemirror/lang-cpp";
import { EditorState } from "@codemirror/state";
import { lineNumbers } from "@codemirror/view";
import { useState } from "preact/hooks";
import { Editor } from "../editor/editor.tsx";
import type { Method, Rules } from "../engine/api.ts";
import { useJob } from "../engine/use_job.ts";
import { JobView } from "../parts/job_status.tsx";
import { CopyButton, SaveButton } from "../parts/text_buttons.tsx";

const viewer = [cpp(), lineNumbers(), EditorState.readOnly.of(true)];

const METHODS = [
  ["claim", "By claim"],
  ["search", "By search"],
] as const;

export function ExportView({ rules, isShown }: { rules: Rules; isShown: boolean }) {
  const [method, setMethod] = useState<Method>("usual");
  const job = useJob("export", isShown ? { ...rules, method } : null);
  const shown = method === "usual" ? job.result?.method : method;

  return (
    <>
      <p>One C++17 file to submit. A claim runs at any size, and the search is exact wherever it finishes in time.</p>
      <div class="section-head">
        <div class="buttons">
          {METHODS.map(([name, label]) => (
            <button type="button" key={name} aria-pressed={shown === name} onClick={() => setMethod(name)}>
              {label}
            </button>
          ))}
        </div>
        {job.status === "done" && job.result && (
          <div class="buttons">
            <CopyButton text={job.result.source} what="the C++" />
            <SaveButton text={job.result.source} name="solution.cpp" />
          </div>
        )}
      </div>
      <JobView job={job} doing="Writing C++" remedies={{ use_search: () => setMethod("search") }}>
        {({ source }) => (
          <div class="source">
            <Editor label="C++ source" text={source} extensions={viewer} />
          </div>
        )}
      </JobView>
    </>
  );
}
