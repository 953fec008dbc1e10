// Teaches the editor the rule language: Python's syntax, with completion and help for the built-ins.
import { type Completion, type CompletionContext, completeFromList, ifNotIn } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { BUILT_INS, DEFINITIONS, type Entry, KEYWORDS, PYTHON_NAMES } from "./builtins.ts";

function completionOf({ name, parameters, help }: Entry): Completion {
  return { label: name, detail: parameters, info: help, type: parameters ? "function" : "constant", boost: 1 };
}

const afterDef = completeFromList(DEFINITIONS.map(completionOf));
const elsewhere = completeFromList([
  ...BUILT_INS.map(completionOf),
  ...PYTHON_NAMES.map((label) => ({ label, type: "function" })),
  ...KEYWORDS.map((label) => ({ label, type: "keyword" })),
]);

function complete(context: CompletionContext) {
  return context.matchBefore(/\bdef\s+\w*/) ? afterDef(context) : elsewhere(context);
}

const helpOnHover = hoverTooltip((view, at) => {
  const word = view.state.wordAt(at);
  const name = word && view.state.sliceDoc(word.from, word.to);
  const entry = [...BUILT_INS, ...DEFINITIONS].find((one) => one.name === name);
  if (!word || !entry || syntaxTree(view.state).resolveInner(at, 1).name !== "VariableName") {
    return null;
  }

  const dom = document.createElement("div");
  dom.className = "help-tip";
  dom.appendChild(document.createElement("code")).textContent = entry.name + entry.parameters;
  dom.appendChild(document.createElement("p")).textContent = entry.help;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
});

export const ruleLanguage: Extension = [
  basicSetup,
  EditorView.lineWrapping,
  keymap.of([indentWithTab]),
  indentUnit.of("    "),
  pythonLanguage,
  pythonLanguage.data.of({ autocomplete: localCompletionSource }),
  pythonLanguage.data.of({ autocomplete: ifNotIn(["String", "FormatString", "Comment", "PropertyName"], complete) }),
  helpOnHover,
];
