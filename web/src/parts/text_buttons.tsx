import { useEffect, useState } from "preact/hooks";

/** A browser may have no clipboard, or forbid it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ text, what }: { text: string; what: string }) {
  const SHOWN_MILLISECONDS = 2000;
  const [report, setReport] = useState("");
  useEffect(() => {
    if (!report) return;
    const timer = setTimeout(setReport, SHOWN_MILLISECONDS, "");
    return () => clearTimeout(timer);
  }, [report]);

  return (
    <button type="button" onClick={async () => setReport((await copy(text)) ? "Copied" : "Not allowed here")}>
      <span aria-live="polite">{report || "Copy"}</span>
      <span class="unseen"> {what}</span>
    </button>
  );
}

export function SaveButton({ text, name }: { text: string; name: string }) {
  const save = () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    // Some browsers start to read only after the click has returned.
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  };
  return (
    <button type="button" onClick={save}>
      Save<span class="unseen"> {name}</span>
    </button>
  );
}
